package dev.tsubu.it.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.IndexNotReadyException;
import dev.tsubu.IndexReport;
import dev.tsubu.Mapper;
import dev.tsubu.SchemaMismatchException;
import dev.tsubu.UniqueViolationException;
import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.StripKeys;
import dev.tsubu.annotations.Unique;
import dev.tsubu.it.Heard;
import dev.tsubu.it.Site;
import dev.tsubu.it.Stores;
import dev.tsubu.it.Tap;
import dev.tsubu.it.TestClock;
import dev.tsubu.spi.Driver;
import dev.tsubu.spi.OrderedSetSupport;
import dev.tsubu.spi.OrderedSetSupport.Member;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Adding, repairing, changing and dropping the indexes of a table that has rows. */
class IndexLifecycleTest {
    /** {@link User} with its unique index alone. */
    @Model(realName = "u")
    @StripKeys
    record ByEmail(
            @Key long id,
            @Column(rename = 1) @Unique String email,
            @Column(rename = 2) String org) {}

    /** {@link ByEmail} with other options. */
    @Model(realName = "u")
    @StripKeys
    record AnyCase(
            @Key long id,
            @Column(rename = 1) @Unique(ignoreCase = true) String email) {}

    @ParameterizedTest
    @MethodSource(Stores.INDEXED)
    void indexOverExistingRowsIsRefusedUntilBuiltAndThenFindsAll(Site site) {
        List<User> rows = storeBare(site, User.many(1000));
        Heard heard = new Heard();
        UserTable users =
                UserTable.open(site.builder(site.driver()).listener(heard).build());
        UserTable elsewhere = UserTable.open(site.mapper());

        assertThatThrownBy(() -> elsewhere.findByEmail("user1"))
                .isInstanceOf(IndexNotReadyException.class)
                .hasMessageContainingAll("email", "rebuildIndexes()");
        assertThatThrownBy(() -> users.findByOrg("acme").page(1, null)).isInstanceOf(IndexNotReadyException.class);
        assertThat(users.rebuildIndexes()).isEqualTo(new IndexReport(1000, 1000));

        assertThat(heard.progress).isSorted().hasSizeGreaterThan(1).endsWith(1000L);
        assertThat(elsewhere.findByOrg("acme").stream().sorted(Comparator.comparing(User::id)))
                .isEqualTo(rows);
        assertThat(rows).allMatch(row -> elsewhere.findByEmail(row.email()).equals(Optional.of(row)));
        assertThat(users.rebuildIndexes()).isEqualTo(new IndexReport(1000, 0));
    }

    @ParameterizedTest
    @MethodSource(Stores.INDEXED)
    void buildOverDuplicatesNamesTheKeysAndMarksNothingReady(Site site) {
        storeBare(site, List.of(User.of(1), User.of(2), new User(3, "user1", "acme", 0, 0)));
        UserTable users = UserTable.open(site.mapper());

        assertThatThrownBy(users::rebuildIndexes).isInstanceOfSatisfying(UniqueViolationException.class, e -> {
            assertThat(e.clashes()).hasSize(1);
            assertThat(List.of(e.clashes().get(0).key(), e.clashes().get(0).holder()))
                    .containsOnly(1L, 3L);
        });
        assertThatThrownBy(() -> users.findByEmail("user2")).isInstanceOf(IndexNotReadyException.class);

        users.put(User.of(3));
        users.rebuildIndexes();
        assertThat(users.findByEmail("user1")).contains(User.of(1));
        assertThat(users.findByOrg("acme").stream()).hasSize(3);
    }

    @ParameterizedTest
    @MethodSource(Stores.INDEXED)
    void rebuildRepairsEntriesThatTheStoreLost(Site site) {
        UserTable users = UserTable.open(site.mapper());
        List<User> rows = users.putAll(User.many(3));
        site.erase("u#u:1:user0");
        Member lost = new Member(
                site.key("u#o:2:3:acme"), site.members("u#o:2:3:acme").get(1));
        ((OrderedSetSupport) site.driver()).removeAll(List.of(lost), Site.deadline());
        assertThat(users.findByEmail("user0")).isEmpty();
        assertThat(users.findByOrg("acme").stream()).hasSize(2);

        users.rebuildIndexes();

        assertThat(users.findByEmail("user0")).contains(rows.get(0));
        assertThat(users.findByOrg("acme").stream()).isEqualTo(rows);
    }

    @ParameterizedTest
    @MethodSource(Stores.INDEXED)
    void schemaThatOmitsAReadyIndexMayReadButNotWrite(Site site) {
        UserTable.open(site.mapper()).put(User.of(1));
        BareUserTable bare = BareUserTable.open(site.mapper());

        assertThat(List.<Runnable>of(
                        () -> bare.put(BareUser.of(User.of(2))),
                        () -> bare.update(1L, row -> row),
                        () -> bare.delete(1L),
                        () -> bare.deleteAll(List.of(1L, 2L))))
                .allSatisfy(write -> assertThatThrownBy(write::run)
                        .isInstanceOf(SchemaMismatchException.class)
                        .hasMessageContaining("dropIndex"));

        assertThat(bare.scan()).containsExactly(BareUser.of(User.of(1)));
    }

    @ParameterizedTest
    @MethodSource(Stores.INDEXED)
    void olderSchemaThatWritesDuringTheDeployLosesNoRowFromTheIndex(Site site) {
        storeBare(site, List.of(User.of(1)));
        UserTable users = UserTable.open(site.mapper());
        users.put(User.of(2));

        BareUserTable.open(site.mapper()).update(2L, row -> new BareUser(2, "changed", "acme", 0, 0));
        users.rebuildIndexes();

        assertThat(users.findByEmail("user2")).isEmpty();
        assertThat(users.findByEmail("changed").map(User::id)).contains(2L);
        assertThat(users.findByOrg("acme").stream().map(User::id)).containsExactly(2L, 1L);
    }

    @ParameterizedTest
    @MethodSource(Stores.INDEXED)
    void droppedIndexIsErasedLetsAnySchemaWriteAndCanComeBack(Site site) {
        UserTable users = UserTable.open(hurried(site));
        users.putAll(User.many(2));

        assertThat(users.dropIndex("org").changed()).isEqualTo(2);

        assertThatThrownBy(() -> users.findByOrg("acme").page(1, null))
                .isInstanceOf(IndexNotReadyException.class)
                .hasMessageContaining("dropped");
        users.put(User.of(2));
        IndexLifecycleTest_ByEmailTable.open(site.mapper()).put(new ByEmail(3, "user3", "acme"));
        assertThat(site.keys()).noneMatch(key -> key.startsWith("u#o:"));
        assertThat(users.findByEmail("user3")).isPresent();

        users.rebuildIndexes();
        assertThat(users.findByOrg("acme").stream()).hasSize(4);
    }

    @Test
    void optionsChangeByDroppingAndAdding() {
        try (Site site = Stores.REDIS.open()) {
            var before = IndexLifecycleTest_ByEmailTable.open(hurried(site));
            var after = IndexLifecycleTest_AnyCaseTable.open(hurried(site));
            before.put(new ByEmail(1, "Ada", null));
            assertThatThrownBy(() -> after.put(new AnyCase(2, "Bo"))).isInstanceOf(SchemaMismatchException.class);

            before.dropIndex("email");
            after.put(new AnyCase(2, "Bo"));
            after.rebuildIndexes();
            after.sweepIndexes();

            assertThat(after.findByEmail("ADA")).contains(new AnyCase(1, "Ada"));
            assertThat(site.keys()).containsOnly("u#meta", "u:1", "u:2", "u#i:1:ada", "u#i:1:bo");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> after.dropIndex("org"))
                    .withMessageContaining("[email]");
        }
    }

    @ParameterizedTest
    @MethodSource(Stores.INDEXED)
    void hundredsOfRowsWithOneValueAreAllNamedInAFewRoundTrips(Site site) {
        storeBare(
                site,
                LongStream.range(0, 400)
                        .mapToObj(id -> new User(id, "", null, 0, 0))
                        .toList());
        AtomicInteger trips = new AtomicInteger();
        Driver counted = Tap.on(site.driver(), (method, subject, proceed) -> {
            trips.incrementAndGet();
            return proceed.get();
        });

        assertThatThrownBy(UserTable.open(site.builder(counted).build())::rebuildIndexes)
                .isInstanceOfSatisfying(
                        UniqueViolationException.class,
                        e -> assertThat(e.clashes()).hasSize(399));
        assertThat(trips).hasValueLessThan(400);
    }

    static Mapper hurried(Site site) {
        return site.builder(site.driver()).clock(TestClock.hurried()).build();
    }

    static List<User> storeBare(Site site, List<User> rows) {
        BareUserTable.open(site.mapper()).putAll(rows.stream().map(BareUser::of).toList());
        return rows;
    }
}
