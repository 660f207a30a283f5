package dev.tsubu.it.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.IndexReport;
import dev.tsubu.Mapper;
import dev.tsubu.UniqueViolationException;
import dev.tsubu.annotations.Convert;
import dev.tsubu.annotations.Converter;
import dev.tsubu.annotations.Index;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.Unique;
import dev.tsubu.annotations.UnknownValue;
import dev.tsubu.it.Site;
import dev.tsubu.it.Stores;
import dev.tsubu.it.TestClock;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Indexed values that are not stored as they read: salted, normalised, derived or folded. */
class IndexedValuesTest {
    static final class Salting implements Converter<String, String> {
        @Override
        public String toStored(String value) {
            return UUID.randomUUID() + "$" + value;
        }

        @Override
        public String fromStored(String stored) {
            return stored.substring(stored.indexOf('$') + 1);
        }
    }

    @Model
    record SaltedUnique(
            @Key long id, @Unique @Convert(Salting.class) String email) {}

    @Model
    record SaltedOrder(
            @Key long id,
            @Index(orderBy = "name") String org,
            @Convert(Salting.class) String name) {}

    @Model
    record SaltedKey(@Key @Convert(Salting.class) String id) {}

    @Model
    record SaltedAside(
            @Key long id,
            @Unique String email,
            @Convert(Salting.class) String secret) {}

    enum Plan {
        @UnknownValue
        OTHER,
        FREE
    }

    enum NewerPlan {
        FREE,
        GOLD
    }

    @Model(realName = "account")
    record AsTyped(
            @Key long id, @Unique String email, @Index NewerPlan plan, String note) {}

    @Model(realName = "account")
    record Lowered(
            @Key long id,
            @Unique String email,
            @Index Plan plan,
            @Index String domain) {
        Lowered {
            email = email.toLowerCase(Locale.ROOT);
            domain = email.substring(email.indexOf('@') + 1);
        }
    }

    @Model(realName = "account")
    record Restless(
            @Key long id, @Unique String email, @Index NewerPlan plan) {
        Restless {
            email += "!";
        }
    }

    @Model
    record Login(@Key long id, @Unique(ignoreCase = true) String name) {}

    @ParameterizedTest
    @MethodSource(Stores.INDEXED)
    void aSaltingConverterIsRefusedWhereverRowsAreLookedUpByIt(Site site) {
        var unique = IndexedValuesTest_SaltedUniqueTable.open(site.mapper());
        SaltedUnique row = new SaltedUnique(1, "ada@example.com");
        List<Runnable> uses = List.of(
                () -> unique.insert(row),
                () -> unique.put(row),
                () -> unique.putAll(List.of(row)),
                () -> unique.getOrCreate(1L, id -> row),
                () -> unique.findByEmail(row.email()),
                () -> IndexedValuesTest_SaltedOrderTable.open(site.mapper()).put(new SaltedOrder(1, "acme", "Ada")),
                () -> IndexedValuesTest_SaltedKeyTable.open(site.mapper()).put(new SaltedKey("ada")));

        assertThat(uses)
                .allSatisfy(use -> assertThatThrownBy(use::run)
                        .isInstanceOf(IllegalStateException.class)
                        .hasMessageContaining("its converter gives another result each time"));
        assertThat(site.keys()).allMatch(key -> key.endsWith("#meta"));
    }

    @Test
    void anotherColumnMayBeSalted() {
        try (Mapper mapper = Mapper.open("memory:")) {
            var table = IndexedValuesTest_SaltedAsideTable.open(mapper);

            SaltedAside row = table.put(new SaltedAside(1, "ada", "secret"));

            assertThat(table.findByEmail("ada")).contains(row);
        }
    }

    @ParameterizedTest
    @MethodSource(Stores.INDEXED)
    void aRebuildStoresIndexedColumnsAsTheyNowRead(Site site) {
        var before = IndexedValuesTest_AsTypedTable.open(hurried(site));
        before.put(new AsTyped(1, "Ada@Example.com", NewerPlan.GOLD, "kept"));
        var after = IndexedValuesTest_LoweredTable.open(hurried(site));

        assertThat(after.rebuildIndexes()).isEqualTo(new IndexReport(1, 1));

        Lowered ada = after.get(1L).orElseThrow();
        assertThat(after.findByEmail("ada@example.com")).contains(ada);
        assertThat(after.findByDomain("example.com").stream()).containsExactly(ada);
        assertThatThrownBy(() -> after.insert(new Lowered(2, "ADA@example.com", Plan.FREE, null)))
                .isInstanceOf(UniqueViolationException.class);
        assertThat(before.findByPlan(NewerPlan.GOLD).stream())
                .containsExactly(new AsTyped(1, "ada@example.com", NewerPlan.GOLD, "kept"));
        assertThat(after.rebuildIndexes()).isEqualTo(new IndexReport(1, 0));
    }

    @ParameterizedTest
    @MethodSource(Stores.INDEXED)
    void aRebuildReportsRowsThatNowReadAlike(Site site) {
        IndexedValuesTest_AsTypedTable.open(hurried(site))
                .putAll(List.of(new AsTyped(1, "Ada@x", null, null), new AsTyped(2, "ADA@x", null, null)));
        var after = IndexedValuesTest_LoweredTable.open(hurried(site));

        assertThatThrownBy(after::rebuildIndexes)
                .isInstanceOfSatisfying(
                        UniqueViolationException.class,
                        e -> assertThat(e.clashes()).hasSize(1));
    }

    @Test
    void aRebuildLeavesAColumnAloneThatChangesAtEveryRead() {
        try (Site site = Stores.MEMORY.open()) {
            var before = IndexedValuesTest_AsTypedTable.open(hurried(site));
            AsTyped row = before.put(new AsTyped(1, "ada", null, null));

            assertThatThrownBy(IndexedValuesTest_RestlessTable.open(hurried(site))::rebuildIndexes)
                    .isInstanceOf(IllegalStateException.class)
                    .hasMessageContaining("changes column email at every read");

            assertThat(before.get(1L)).contains(row);
        }
    }

    @ParameterizedTest
    @MethodSource(Stores.INDEXED)
    void aDotlessIIsNotAnI(Site site) {
        var logins = IndexedValuesTest_LoginTable.open(site.mapper());
        Login dotless = logins.put(new Login(1, "admın"));
        logins.put(new Login(2, "bill"));

        assertThat(logins.findByName("admin")).isEmpty();
        assertThat(logins.findByName("ADMIN")).isEmpty();
        assertThat(logins.findByName("bıll")).isEmpty();
        assertThat(logins.findByName("ADMıN")).contains(dotless);
        assertThat(site.read("login#i:.name:admin"))
                .as("the claim that 0.1.0 stores")
                .isNotNull();
    }

    private static Mapper hurried(Site site) {
        return site.builder(site.driver()).clock(TestClock.hurried()).build();
    }
}
