package dev.tsubu.it.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.tsubu.IndexReport;
import dev.tsubu.UniqueViolationException;
import dev.tsubu.it.Site;
import dev.tsubu.it.Stores;
import dev.tsubu.it.TestClock;
import dev.tsubu.it.Threads;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class IndexRaceTest {
    /** Returns how many times over each race is run. */
    int scale() {
        return 1;
    }

    @ParameterizedTest
    @MethodSource(Stores.INDEXED)
    void oneOfTwoRacingRegistrationsWinsEachTime(Site site) {
        List<UserTable> processes = List.of(UserTable.open(site.mapper()), UserTable.open(site.mapper()));

        for (int round = 0; round < 10 * scale(); round++) {
            long firstId = 2L * round;
            String email = "user" + round;
            List<Throwable> failures = Threads.race(
                    2, i -> catchThrowable(() -> processes.get(i).insert(new User(firstId + i, email, "acme", 0, 0))));

            assertThat(failures)
                    .filteredOn(Objects::nonNull)
                    .singleElement()
                    .isInstanceOf(UniqueViolationException.class);
            assertThat(processes.get(0).findByEmail(email).map(User::id)).contains(firstId + failures.indexOf(null));
        }
        assertThat(processes.get(0).scan().distinct()).hasSize(10 * scale());
    }

    @ParameterizedTest
    @MethodSource(Stores.INDEXED)
    void eightThreadsLoseNoUpdateOfAnIndexedRow(Site site) {
        UserTable users = UserTable.open(site.mapper());
        users.put(User.of(1));

        Threads.race(8, thread -> {
            for (int i = 0; i < 25 * scale(); i++) {
                users.update(1L, User::visited);
            }
            return null;
        });

        assertThat(users.findByEmail("user1").map(User::visits)).contains(8L * 25 * scale());
    }

    @ParameterizedTest
    @MethodSource(Stores.INDEXED)
    void rowThatIsBeingRewrittenIsNeverMissedByAValueThatStays(Site site) {
        UserTable users = UserTable.open(site.mapper());
        users.put(User.of(1));
        UserTable writer = UserTable.open(site.mapper());
        AtomicBoolean done = new AtomicBoolean();
        AtomicInteger writes = new AtomicInteger();
        CompletableFuture<?> writing = Threads.start(() -> {
            while (!done.get()) {
                // The sort value jumps back and forth, so the row's entry in the group is replaced each time.
                writer.put(new User(1, "user1", "acme", writes.incrementAndGet() % 2, writes.get()));
            }
            return null;
        });

        try {
            int least = 15 * scale();
            for (int reads = 0; reads < least || (writes.get() < least && !writing.isDone()); reads++) {
                assertThat(users.get(1L)).isPresent();
                assertThat(users.findByEmail("user1")).isPresent();
                assertThat(users.findByOrg("acme").stream()).hasSize(1);
            }
        } finally {
            done.set(true);
            writing.join();
        }
    }

    @ParameterizedTest
    @MethodSource(Stores.INDEXED)
    void expiredRowsAreInvisibleFreeTheirValuesAndLeaveNoKeyAfterASweep(Site site) {
        // By this clock, which stands still, every row has 300 ms left when it is written.
        TestClock clock = TestClock.stopped();
        SeatTable seats =
                SeatTable.open(site.builder(site.driver()).clock(clock).build());
        Instant until = clock.instant().plusMillis(300);
        int rows = 50 * scale();
        seats.putAll(IntStream.range(0, rows)
                .mapToObj(id -> new Seat(id, "badge" + id, "name" + id, "team", "room" + id % 10, id, until, 0))
                .toList());
        assertThat(site.members("seat#o:3:5:team")).hasSize(rows);

        Threads.await("the rows expire", () -> seats.scan().findAny().isEmpty());

        assertThat(seats.findByTeam("team").stream()).isEmpty();
        assertThat(seats.findByBadge("badge7")).isEmpty();
        Seat heir = seats.insert(
                SeatTable.builder().id(-1).badge("badge7").team("team").build());
        assertThat(seats.findByBadge("badge7")).contains(heir);
        seats.delete(-1);
        assertThat(seats.sweepIndexes().changed()).isEqualTo(4L * rows - 1);
        assertThat(site.keys()).containsOnly("seat#meta");
    }

    @ParameterizedTest
    @MethodSource(Stores.INDEXED)
    void deletingAllRowsLeavesNoKeyButMeta(Site site) {
        UserTable users = UserTable.open(site.mapper());
        List<User> rows = users.putAll(User.many(35 * scale()));

        users.deleteAll(rows.stream().map(User::id).toList());

        assertThat(users.sweepIndexes()).isEqualTo(new IndexReport(0, 0));
        assertThat(site.keys()).containsOnly("u#meta");
    }
}
