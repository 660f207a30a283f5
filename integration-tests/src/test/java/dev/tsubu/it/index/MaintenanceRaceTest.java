package dev.tsubu.it.index;

import static dev.tsubu.it.index.IndexLifecycleTest.hurried;
import static dev.tsubu.it.index.IndexLifecycleTest.storeBare;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.tsubu.ConflictException;
import dev.tsubu.IndexNotReadyException;
import dev.tsubu.MapperListener;
import dev.tsubu.it.Site;
import dev.tsubu.it.Stores;
import dev.tsubu.it.Tap;
import dev.tsubu.it.TestClock;
import dev.tsubu.it.Threads;
import dev.tsubu.it.index.IndexLifecycleTest.ByEmail;
import dev.tsubu.spi.Driver;
import dev.tsubu.spi.Write;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Rebuilds, sweeps and drops that meet writers, or each other. */
class MaintenanceRaceTest {
    @ParameterizedTest
    @MethodSource(Stores.INDEXED)
    void rebuildAndSweepRunBesideWriters(Site site) {
        storeBare(site, User.many(600));
        UserTable users = UserTable.open(site.mapper());
        AtomicBoolean done = new AtomicBoolean();
        CompletableFuture<Long> writer = Threads.start(() -> {
            long writes = 0;
            do {
                long write = ++writes;
                users.update(
                        write * 7 % 600,
                        user -> new User(user.id(), "new" + write, "acme", (int) write, user.visits() + 1));
            } while (!done.get());
            return writes;
        });

        try {
            UserTable.open(site.mapper()).rebuildIndexes();
            UserTable.open(site.mapper()).sweepIndexes();
        } finally {
            done.set(true);
        }

        long writes = writer.join();
        List<User> rows = users.findByOrg("acme").stream().toList();
        assertThat(rows)
                .hasSize(600)
                .allMatch(row -> users.findByEmail(row.email()).equals(Optional.of(row)));
        assertThat(rows.stream().mapToLong(User::visits).sum()).isEqualTo(writes);
    }

    @Test
    void rebuildAfterAnInterruptedOneStillWaitsForWritersToNotice() {
        try (Site site = Stores.MEMORY.open()) {
            UserTable.open(hurried(site)).dropIndex("email");
            UserTable users = UserTable.open(
                    site.builder(site.driver()).clock(TestClock.stopped()).build());

            for (int attempt = 0; attempt < 2; attempt++) {
                // Only the wait notices an interrupt in memory.
                Thread.currentThread().interrupt();
                Throwable failure = catchThrowable(users::rebuildIndexes);
                assertThat(Thread.interrupted()).isTrue();
                assertThat(failure).hasMessageContaining("interrupted");
            }

            assertThatThrownBy(() -> users.findByEmail("a")).isInstanceOf(IndexNotReadyException.class);
        }
    }

    @Test
    void updateDuringWhichAnIndexComesBackMaintainsIt() {
        try (Site site = Stores.MEMORY.open()) {
            var users = IndexLifecycleTest_ByEmailTable.open(hurried(site));
            users.put(new ByEmail(1, null, null));
            users.dropIndex("email");

            users.update(1L, row -> {
                IndexLifecycleTest_ByEmailTable.open(hurried(site)).rebuildIndexes();
                return new ByEmail(1, "late", null);
            });

            assertThat(users.findByEmail("late")).isPresent();
        }
    }

    @Test
    void rebuildBehindWhichAnIndexIsDroppedMarksNothingReady() {
        try (Site site = Stores.MEMORY.open()) {
            storeBare(site, User.many(600));
            MapperListener dropping = new MapperListener() {
                @Override
                public void onProgress(String table, String operation, long done) {
                    UserTable.open(hurried(site)).dropIndex("org");
                }
            };
            UserTable users = UserTable.open(site.builder(site.driver())
                    .clock(TestClock.hurried())
                    .listener(dropping)
                    .build());

            assertThatThrownBy(users::rebuildIndexes)
                    .isInstanceOf(ConflictException.class)
                    .hasMessageContaining("dropped");
        }
    }

    @Test
    void sweepThatAnotherOvertakesEndsQuietly() {
        try (Site site = Stores.MEMORY.open()) {
            UserTable users = UserTable.open(hurried(site));
            users.putAll(User.many(600));
            Map<String, byte[]> claims = new HashMap<>();
            site.keys().stream().filter(key -> key.startsWith("u#u:")).forEach(key -> claims.put(key, site.read(key)));
            users.dropIndex("email");
            users.dropIndex("org");
            claims.forEach(site::write);
            AtomicBoolean overtaken = new AtomicBoolean();
            Driver slow = Tap.on(site.driver(), (method, subject, proceed) -> {
                if (subject instanceof byte[] && site.read("u#u:1:user0") == null && !overtaken.getAndSet(true)) {
                    BareUserTable.open(hurried(site)).sweepIndexes();
                }
                return proceed.get();
            });

            BareUserTable.open(site.builder(slow).clock(TestClock.hurried()).build())
                    .sweepIndexes();

            assertThat(overtaken).isTrue();
            assertThat(site.keys()).hasSize(601);
        }
    }

    @Test
    void threadsThatFirstUseAnIndexTogetherListItOnce() {
        try (Site site = Stores.REDIS.open()) {
            AtomicInteger listings = new AtomicInteger();
            Driver counted = Tap.on(site.driver(), (method, subject, proceed) -> {
                if (subject instanceof Write write && Arrays.equals(write.key(), site.key("u#meta"))) {
                    listings.incrementAndGet();
                }
                return proceed.get();
            });
            UserTable users = UserTable.open(site.builder(counted).build());

            Threads.race(16, id -> users.put(User.of(id)));

            assertThat(users.findByOrg("acme").stream()).hasSize(16);
            assertThat(listings).hasValue(1);
        }
    }
}
