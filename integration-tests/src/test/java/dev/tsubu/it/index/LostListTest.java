package dev.tsubu.it.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.IndexNotReadyException;
import dev.tsubu.ManualUpkeep;
import dev.tsubu.Mapper;
import dev.tsubu.ReadThrough;
import dev.tsubu.SchemaMismatchException;
import dev.tsubu.UniqueViolationException;
import dev.tsubu.it.Heard;
import dev.tsubu.it.Site;
import dev.tsubu.it.Stores;
import dev.tsubu.it.Tap;
import dev.tsubu.it.TestClock;
import dev.tsubu.it.Threads;
import dev.tsubu.spi.Driver;
import dev.tsubu.testkit.TestServer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A store that loses a table's list of indexes, or their entries, under mappers that live on. */
class LostListTest {
    private static final Duration COPY_RUNS_OUT = Duration.ofSeconds(5);

    private final TestClock clock = TestClock.stopped();
    private final Heard heard = new Heard();

    @ParameterizedTest
    @MethodSource(Stores.INDEXED)
    void findersGoOnAfterAWriteIntoAStoreThatLostEverything(Site site) {
        UserTable users = open(site);
        users.put(User.of(1));
        site.eraseAll();
        users.put(User.of(2));
        clock.advance(COPY_RUNS_OUT);

        assertThat(users.findByOrg("acme").stream()).containsExactly(User.of(2));
        assertThat(open(site).findByEmail("user2")).contains(User.of(2));
        assertThat(heard.warnings).singleElement().asString().contains("lost the list");
    }

    @ParameterizedTest
    @MethodSource(Stores.INDEXED)
    void listThatAnotherProcessStartedAnewIsRestoredAndRowsWithoutEntriesGetThem(Site site) {
        UserTable users = open(site);
        users.put(User.of(1));
        site.eraseAll();
        BareUserTable.open(site.mapper()).put(BareUser.of(User.of(2)));
        UserTable newcomer = open(site);
        assertThatThrownBy(() -> newcomer.findByEmail("user2")).isInstanceOf(IndexNotReadyException.class);

        clock.advance(COPY_RUNS_OUT);
        ManualUpkeep.watchAndRepair(users);

        assertThat(newcomer.findByEmail("user2")).contains(User.of(2));
        assertThatThrownBy(() -> newcomer.put(new User(3, "user2", null, 0, 0)))
                .isInstanceOf(UniqueViolationException.class);
        assertThatThrownBy(() -> BareUserTable.open(site.mapper()).delete(2L))
                .isInstanceOf(SchemaMismatchException.class);
    }

    @Test
    void indexThatWasDroppedBehindAMappersBackIsNotTakenForLost() {
        try (Site site = Stores.MEMORY.open()) {
            UserTable asleep = open(site);
            asleep.put(User.of(1));
            UserTable.open(IndexLifecycleTest.hurried(site)).dropIndex("org");
            var next = IndexLifecycleTest_ByEmailTable.open(IndexLifecycleTest.hurried(site));
            next.sweepIndexes();

            for (int tick = 0; tick < 2; tick++) {
                clock.advance(COPY_RUNS_OUT);
                ManualUpkeep.watchAndRepair(asleep);
                asleep.put(User.of(2));
            }

            assertThatThrownBy(() -> asleep.findByOrg("acme").page(1, null)).isInstanceOf(IndexNotReadyException.class);
            assertThat(next.delete(1L)).isTrue();
        }
    }

    @ParameterizedTest
    @MethodSource(Stores.INDEXED)
    void slowPassAddsTheEntriesThatAFailoverLost(Site site) {
        UserTable users = open(site);
        users.putAll(User.many(3));
        site.erase("u#u:1:user0");
        site.erase("u#u:1:user1");
        users.put(new User(9, "user1", null, 0, 0));

        ManualUpkeep.passSlowly(users, time -> {});

        assertThat(users.findByEmail("user0")).contains(User.of(0));
        assertThat(heard.warnings).singleElement().asString().contains("unique column", "rebuildIndexes()");
    }

    @ParameterizedTest
    @MethodSource(Stores.INDEXED)
    void slowPassGoesOnPastACorruptRow(Site site) {
        UserTable users = open(site);
        users.putAll(User.many(3));
        site.write("u:-1", new byte[] {(byte) 0xc1});
        site.erase("u#u:1:user2");

        ManualUpkeep.passSlowly(users, time -> {});

        assertThat(users.findByEmail("user2")).contains(User.of(2));
        assertThat(heard.warnings).singleElement().asString().contains("passed over a row");
    }

    @Test
    void slowPassAddsNothingToTheHistoryOfIndexesThatAreComplete() {
        try (Site site = Stores.DRIP.open()) {
            open(site).putAll(User.many(3));
            List<String> calls = new ArrayList<>();
            Driver watched = Tap.onAtomic(site.driver(), (method, subject, proceed) -> {
                calls.add(method);
                return proceed.get();
            });

            ManualUpkeep.passSlowly(UserTable.open(site.builder(watched).build()), time -> {});

            assertThat(calls).contains("range").doesNotContain("addAll", "commitAll");
        }
    }

    @Test
    void entriesOfACachedRowGoThoughItsModelDeclaresNoExpiry() {
        try (Site site = Stores.MEMORY.open(clock)) {
            UserTable users = open(site);
            ReadThrough.of(users, ids -> Map.of(1L, User.of(1))).get(1L);
            assertThat(users.findByEmail("user1")).isPresent();

            clock.advance(Duration.ofHours(2));
            ManualUpkeep.removeExpired(users);

            assertThat(site.keys()).containsOnly("u#meta");
        }
    }

    @Test
    void idleMapperRestoresTheListOfARedisThatRestarted() {
        try (TestServer redis = TestServer.redis();
                Mapper mapper = Mapper.builder(redis.uri())
                        .timeout(Site.TIMEOUT)
                        .clock(clock)
                        .listener(heard)
                        .build();
                Site site = Stores.REDIS.open(redis.uri() + "?", "")) {
            UserTable.open(mapper).put(User.of(1));
            redis.kill();
            redis.start();
            UserTable.open(mapper).put(User.of(2));
            clock.advance(COPY_RUNS_OUT);

            Threads.await("the list is back", () -> site.read("u#meta") != null);

            assertThat(UserTable.open(site.mapper()).findByEmail("user2")).contains(User.of(2));
        }
    }

    private UserTable open(Site site) {
        return UserTable.open(
                site.builder(site.driver()).clock(clock).listener(heard).build());
    }
}
