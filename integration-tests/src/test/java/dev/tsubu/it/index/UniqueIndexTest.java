package dev.tsubu.it.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.ConflictException;
import dev.tsubu.IndexReport;
import dev.tsubu.Mapper;
import dev.tsubu.PartialWriteException;
import dev.tsubu.UniqueViolationException;
import dev.tsubu.UnsupportedByStoreException;
import dev.tsubu.annotations.Index;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.Ttl;
import dev.tsubu.annotations.Unique;
import dev.tsubu.annotations.Version;
import dev.tsubu.it.Site;
import dev.tsubu.it.Stores;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class UniqueIndexTest {
    @Model(realName = "pass")
    @Ttl("PT1H")
    record Pass(
            @Key String id,
            @Unique String code,
            @Index String gate,
            @Version long version) {}

    @ParameterizedTest
    @MethodSource(Stores.INDEXED)
    void secondRowWithAValueIsRefusedAndLeavesNothing(Site site) {
        UserTable users = UserTable.open(site.mapper());
        User ada = users.insert(new User(1, "secret@example.com", "acme", 36, 0));
        Set<String> keys = site.keys();

        assertThatThrownBy(() -> users.put(new User(2, "secret@example.com", "other", 20, 0)))
                .isInstanceOfSatisfying(UniqueViolationException.class, e -> {
                    assertThat(e.column()).isEqualTo("email");
                    assertThat(e.clashes()).containsExactly(new UniqueViolationException.Clash("email", 2L, 1L));
                })
                .hasMessageNotContaining("secret");

        assertThat(users.findByEmail("secret@example.com")).contains(ada);
        assertThat(site.keys()).isEqualTo(keys);
    }

    @ParameterizedTest
    @MethodSource(Stores.INDEXED)
    void changedNulledOrDeletedValueFindsNothingAndIsFree(Site site) {
        UserTable users = UserTable.open(site.mapper());
        users.putAll(User.many(3));

        users.update(0L, user -> new User(0, "new", "elsewhere", 0, 0));
        users.put(new User(1, null, null, 0, 0));
        users.compute(2L, user -> Optional.empty());

        assertThat(users.findByOrg("acme").stream()).isEmpty();
        assertThat(site.keys()).containsOnly("u#meta", "u:0", "u:1", "u#u:1:new", "u#o:2:3:elsewhere");
        for (int i = 0; i < 3; i++) {
            assertThat(users.findByEmail("user" + i)).isEmpty();
            User heir = users.insert(new User(10 + i, "user" + i, null, 0, 0));
            assertThat(users.findByEmail("user" + i)).contains(heir);
        }
    }

    @ParameterizedTest
    @MethodSource(Stores.INDEXED)
    void twoRowsMayHoldNull(Site site) {
        UserTable users = UserTable.open(site.mapper());

        users.insert(new User(1, null, null, 0, 0));
        users.insert(new User(2, null, null, 0, 0));

        assertThat(users.getAll(List.of(1L, 2L))).hasSize(2);
    }

    @ParameterizedTest
    @MethodSource(Stores.INDEXED)
    void eachOddValueIsAValueOfItsOwn(Site site) {
        UserTable users = UserTable.open(site.mapper());
        List<String> values = List.of(
                "",
                " ",
                "a\r\nb",
                "a:b",
                "a%3Ab",
                "{x}",
                "*",
                "\0",
                "😀",
                "A",
                "a",
                "x".repeat(9000) + 1,
                "x".repeat(9000) + 2);

        for (int i = 0; i < values.size(); i++) {
            users.insert(new User(i, values.get(i), values.get(i), 0, 0));
        }

        for (int i = 0; i < values.size(); i++) {
            assertThat(users.findByEmail(values.get(i)).map(User::id)).contains((long) i);
            assertThat(users.findByOrg(values.get(i)).stream().map(User::id)).containsExactly((long) i);
        }
        assertThat(users.sweepIndexes()).isEqualTo(new IndexReport(3L * values.size(), 0));
        assertThatIllegalArgumentException().isThrownBy(() -> users.findByEmail("a\uD800"));
    }

    @Test
    void ignoringCaseDoesNotDependOnTheLocale() {
        Locale usual = Locale.getDefault();
        try (Mapper mapper = Mapper.open("memory:")) {
            SeatTable seats = SeatTable.open(mapper);
            Seat seat = seats.put(
                    SeatTable.builder().id(1).name("TITLE Straße ΟΔΟΣ").build());

            Locale.setDefault(Locale.forLanguageTag("tr"));

            assertThat(seats.findByName("title STRASSE οδος")).contains(seat);
            assertThatThrownBy(() -> seats.put(
                            SeatTable.builder().id(2).name("Title straße οδοσ").build()))
                    .isInstanceOf(UniqueViolationException.class);
        } finally {
            Locale.setDefault(usual);
        }
    }

    @ParameterizedTest
    @MethodSource(Stores.INDEXED)
    void refusedRowGivesBackItsOtherValues(Site site) {
        SeatTable seats = SeatTable.open(site.mapper());
        seats.insert(SeatTable.builder().id(1).name("ada").build());

        assertThatThrownBy(() -> seats.insert(
                        SeatTable.builder().id(2).badge("b").name("ADA").build()))
                .isInstanceOfSatisfying(
                        UniqueViolationException.class,
                        e -> assertThat(e.column()).isEqualTo("name"));

        assertThat(site.keys()).containsOnly("seat#meta", "seat:1", "seat#i:2:ada");
    }

    @ParameterizedTest
    @MethodSource(Stores.INDEXED)
    void bulkPutActsAsItsRowsWouldInOrder(Site site) {
        UserTable users = UserTable.open(site.mapper());
        users.put(new User(1, "a", null, 0, 0));
        List<User> rows =
                List.of(new User(1, "b", null, 0, 0), new User(2, "a", null, 0, 0), new User(3, "b", null, 0, 0));

        assertThatThrownBy(() -> users.putAll(rows)).isInstanceOfSatisfying(PartialWriteException.class, e -> {
            assertThat(e.failures()).containsOnlyKeys(3L);
            assertThat(e.failures().get(3L)).isInstanceOf(UniqueViolationException.class);
        });

        assertThat(users.scan()).containsOnly(rows.get(0), rows.get(1));
    }

    @ParameterizedTest
    @MethodSource(Stores.INDEXED)
    void versionedPutsTouchesAndGetOrCreateKeepTheIndexes(Site site) {
        var passes = UniqueIndexTest_PassTable.open(site.mapper());
        Pass first = passes.getOrCreate("p", id -> new Pass(id, "old", "north", 0));

        Pass second = passes.put(new Pass("p", "new", "south", first.version()));
        assertThatThrownBy(() -> passes.put(new Pass("p", "stale", "west", first.version())))
                .isInstanceOf(ConflictException.class);

        assertThat(passes.getAndTouch("p")).contains(second);
        assertThat(passes.findByCode("new")).contains(second);
        assertThat(passes.findByGate("south").stream()).containsExactly(second);
        assertThat(site.keys())
                .containsOnly(
                        "pass#meta",
                        "pass:p",
                        "pass#u:.code:new",
                        "pass#o:.gate::south",
                        "pass#due:u:.code",
                        "pass#due:o:.gate:");
        assertThat(site.members("pass#due:u:.code")).hasSize(1);
    }

    @ParameterizedTest
    @MethodSource(Stores.INDEXED)
    void fenceKeepsARowsVersionAndExpiry(Site site) {
        var passes = UniqueIndexTest_PassTable.open(site.mapper());
        long version = passes.put(new Pass("p", "old", null, 0)).version();
        byte[] claim = site.read("pass#u:.code:old");
        Pass pass = passes.put(new Pass("p", "new", null, version));
        byte[] before = site.read("pass:p");
        site.write("pass#u:.code:old", claim);

        passes.insert(new Pass("q", "old", null, 0));

        assertThat(site.read("pass:p")).isNotEqualTo(before);
        assertThat(passes.get("p")).contains(pass);
        assertThat(site.ttlOf("pass:p")).isBetween(Duration.ofMinutes(50), Duration.ofHours(1));
    }

    @ParameterizedTest
    @EnumSource(names = {"MEMCACHED", "LIKE_MEMCACHED"})
    void memcachedRefusesIndexesByName(Stores store) {
        try (Site site = store.open()) {
            assertThatThrownBy(() -> UserTable.open(site.mapper()))
                    .isInstanceOf(UnsupportedByStoreException.class)
                    .hasMessageContainingAll("@Unique", "memcached", "Redis or Drip");
        }
    }
}
