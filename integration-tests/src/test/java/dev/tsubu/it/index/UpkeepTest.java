package dev.tsubu.it.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.ManualUpkeep;
import dev.tsubu.Mapper;
import dev.tsubu.StoreUnavailableException;
import dev.tsubu.Table;
import dev.tsubu.internal.msgpack.RawMap;
import dev.tsubu.internal.row.Envelope;
import dev.tsubu.it.Heard;
import dev.tsubu.it.Site;
import dev.tsubu.it.Stores;
import dev.tsubu.it.Tap;
import dev.tsubu.it.TestClock;
import dev.tsubu.it.Threads;
import dev.tsubu.spi.Driver;
import dev.tsubu.spi.OrderedSetSupport;
import dev.tsubu.spi.OrderedSetSupport.Member;
import dev.tsubu.spi.Write;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * What the background jobs do to indexes, one step at a time. The mapper's clock says what is due. The store's own clock
 * runs on, so a test erases a row to make it expire.
 */
class UpkeepTest {

    private static final Duration OVERDUE = Duration.ofHours(1).plusSeconds(5);
    private static final String TOKEN_REMINDERS = "visit#due:u:1";
    private static final String PAGE_REMINDERS = "visit#due:o:2:";

    private final TestClock clock = TestClock.stopped();
    private final List<String> trips = new ArrayList<>();

    @ParameterizedTest
    @MethodSource(Stores.INDEXED)
    void entriesOfExpiredRowsGoAndThoseOfLivingRowsStay(Site site) {
        SeatTable seats = SeatTable.open(mapper(site));
        Instant soon = clock.instant().plusMillis(50);
        seats.putAll(IntStream.range(0, 20)
                .mapToObj(id -> new Seat(id, "badge" + id, "name" + id, "team", "room" + id, id, soon, 0))
                .toList());
        Seat living = seats.put(new Seat(-1, "living", null, "team", null, 0, soon.plusSeconds(3600), 0));
        Threads.await("the rows expire", () -> seats.scan().count() == 1);

        clock.advance(Duration.ofSeconds(5));
        ManualUpkeep.removeExpired(seats);

        assertThat(site.members("seat#o:3:5:team")).hasSize(1);
        assertThat(seats.findByBadge("living")).contains(living);
        seats.delete(-1);
        assertThat(site.keys()).containsOnly("seat#meta");
    }

    @ParameterizedTest
    @MethodSource(Stores.INDEXED)
    void rowThatAnOlderWriterRenewsKeepsItsEntriesUntilItExpires(Site site) {
        VisitTable visits = VisitTable.open(mapper(site));
        visits.put(Visit.of(1));
        byte[] renewed = withoutTicket(site.read("visit:1"));
        site.driver().write(Write.put(site.key("visit:1"), renewed).expiringIn(Duration.ofDays(1)), Site.deadline());

        removeExpiredAfter(OVERDUE, visits);
        assertThat(visits.findByToken("token1")).isPresent();
        assertThat(visits.findByPage("home").stream()).hasSize(1);
        assertThat(site.read("visit:1")).isEqualTo(renewed);
        assertThat(tripsOf(() -> removeExpiredAfter(Duration.ofHours(23), visits)))
                .containsExactly("range", "range");

        site.erase("visit:1");
        removeExpiredAfter(OVERDUE, visits);
        assertThat(site.keys()).containsOnly("visit#meta");
    }

    @Test
    void expiringRowsTakeNoMoreRoundTripsToInsertOrRenew() {
        try (Site site = Stores.REDIS.open()) {
            VisitTable visits = VisitTable.open(mapper(site));
            visits.put(Visit.of(0));

            assertThat(tripsOf(() -> visits.insert(Visit.of(1)))).hasSize(4);
            clock.advance(Duration.ofSeconds(4));
            assertThat(tripsOf(() -> visits.update(1, Visit::clicked))).containsExactly("get", "write");
            assertThat(tripsOf(() -> visits.getAndTouch(1))).containsExactly("get", "write");
        }
    }

    @Test
    void tablesWhoseRowsDoNotExpireGetNoRemindersAndCostOneLookForEachIndex() {
        try (Site site = Stores.MEMORY.open()) {
            UserTable users = UserTable.open(mapper(site));
            users.put(User.of(1));

            // It must look, since ReadThrough or an import may give such a table's rows an expiry.
            assertThat(tripsOf(() -> removeExpiredAfter(OVERDUE, users))).containsExactly("range", "range");
            assertThat(site.keys()).noneMatch(key -> key.contains("#due"));
        }
    }

    @Test
    void expiryThatIsBroughtForwardIsNoticedAlsoAfterItWasPutOff() {
        try (Site site = Stores.MEMORY.open(clock)) {
            SeatTable seats = SeatTable.open(mapper(site));
            seats.put(seatFor(Duration.ofMinutes(1)));
            seats.put(seatFor(Duration.ofDays(30)));
            removeExpiredAfter(Duration.ofMinutes(2), seats);

            seats.put(seatFor(Duration.ofMinutes(1)));
            removeExpiredAfter(Duration.ofSeconds(65), seats);

            assertThat(site.keys()).allMatch(key -> key.equals("seat#meta") || key.startsWith("seat#due:"));
            // The reminders that were moved a month ahead are the slow pass's to find.
            ManualUpkeep.passSlowly(seats, time -> {});
            assertThat(site.keys()).noneMatch(key -> key.startsWith("seat#due:"));
        }
    }

    @Test
    void remindersOfARowThatIsChangedAndRenewedForDaysDoNotPileUp() {
        try (Site site = Stores.MEMORY.open(clock)) {
            VisitTable visits = VisitTable.open(mapper(site));
            for (int step = 0; step < 100; step++) {
                visits.put(new Visit(1, "token", "page" + step / 5, step));
                removeExpiredAfter(Duration.ofMinutes(40), visits);

                assertThat(site.members(TOKEN_REMINDERS)).hasSizeBetween(1, 2);
                assertThat(site.members(PAGE_REMINDERS)).hasSizeBetween(1, 2);
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Stores.INDEXED)
    void keyThatIsUsedAgainLosesOnlyTheEntriesOfItsExpiredRow(Site site) {
        VisitTable visits = VisitTable.open(mapper(site));
        visits.put(Visit.of(1));
        site.erase("visit:1");
        clock.advance(OVERDUE);
        Visit again = visits.put(new Visit(1, "other", "home", 0));

        ManualUpkeep.removeExpired(visits);

        assertThat(site.read("visit#u:1:token1")).isNull();
        assertThat(site.members("visit#o:2::home")).hasSize(1);
        assertThat(visits.findByPage("home").stream()).containsExactly(again);
        assertThat(visits.findByToken("other")).contains(again);
    }

    @Test
    void writerThatStallsUntilItsRemindersAreDueStoresNoRowWithoutEntries() {
        try (Site site = Stores.MEMORY.open()) {
            VisitTable visits = VisitTable.open(mapper(site));
            AtomicBoolean stalled = new AtomicBoolean();
            Driver stalling = Tap.on(site.driver(), (method, subject, proceed) -> {
                Object result = proceed.get();
                if (method.equals("addAll") && !stalled.getAndSet(true)) {
                    removeExpiredAfter(OVERDUE, visits);
                }
                return result;
            });

            VisitTable.open(site.builder(stalling).clock(clock).build()).put(Visit.of(1));

            assertThat(stalled).isTrue();
            assertThat(visits.findByToken("token1")).isPresent();
            assertThat(visits.findByPage("home").stream()).hasSize(1);
        }
    }

    @Test
    void largeRowsAreReadAFewAtATime() {
        try (Site site = Stores.MEMORY.open()) {
            List<Integer> reads = new ArrayList<>();
            Driver counted = Tap.on(site.driver(), (method, subject, proceed) -> {
                if (method.equals("getAll")) {
                    reads.add(((List<?>) subject).size());
                }
                return proceed.get();
            });
            VisitTable visits =
                    VisitTable.open(site.builder(counted).clock(clock).build());
            IntStream.range(0, 40).forEach(id -> visits.put(new Visit(id, null, "x".repeat(200_000), 0)));

            removeExpiredAfter(OVERDUE, visits);

            assertThat(reads).containsExactly(16, 16, 8);
        }
    }

    @Test
    void rowsThatARebuildIndexesAreLookedAfterToo() {
        try (Site site = Stores.MEMORY.open(clock)) {
            Write older = Write.put(site.key("visit:1"), VisitTable.SCHEMA.encode(Visit.of(1)));
            site.driver().write(older.expiringIn(Duration.ofHours(1)), Site.deadline());
            VisitTable visits = VisitTable.open(mapper(site));
            VisitTable.open(IndexLifecycleTest.hurried(site)).rebuildIndexes();

            removeExpiredAfter(Duration.ofMinutes(30), visits);
            removeExpiredAfter(OVERDUE, visits);

            assertThat(site.keys()).containsOnly("visit#meta");
        }
    }

    @Test
    void secondProcessLeavesTheWorkToTheFirstUntilThatHasDied() {
        try (Site site = Stores.MEMORY.open(clock)) {
            VisitTable second = VisitTable.open(mapper(site));
            second.put(new Visit(1, "token", null, 0));
            Driver dying = Tap.on(site.driver(), (method, subject, proceed) -> {
                if (site.read("visit#upkeep:u:1") != null) {
                    throw new UnreliableDriver.Crash();
                }
                return proceed.get();
            });
            VisitTable first = VisitTable.open(site.builder(dying).clock(clock).build());
            assertThatThrownBy(() -> removeExpiredAfter(OVERDUE, first)).isInstanceOf(UnreliableDriver.Crash.class);

            assertThat(tripsOf(() -> ManualUpkeep.removeExpired(second))).containsExactly("range", "write", "range");
            removeExpiredAfter(Duration.ofSeconds(10), second);
            assertThat(site.keys()).containsOnly("visit#meta");
        }
    }

    @Test
    void corruptRowAndForeignReminderHoldUpNoOtherRow() {
        try (Site site = Stores.MEMORY.open(clock)) {
            VisitTable visits = VisitTable.open(mapper(site));
            visits.putAll(Visit.many(0, 2));
            site.write("visit:0", new byte[] {(byte) 0xc1});
            Member foreign = new Member(site.key(TOKEN_REMINDERS), new byte[] {0});
            ((OrderedSetSupport) site.driver()).addAll(List.of(foreign), Site.deadline());

            removeExpiredAfter(OVERDUE, visits);

            assertThat(site.keys()).containsOnly("visit#meta", "visit:0", "visit#u:1:token0", "visit#o:2::home");
        }
    }

    @Test
    void outageGetsOneWarningAndTheWorkIsDoneAfterIt() {
        try (Site site = Stores.MEMORY.open(clock)) {
            AtomicBoolean down = new AtomicBoolean();
            Heard heard = new Heard();
            Driver unsteady = Tap.on(site.driver(), (method, subject, proceed) -> {
                if (down.get()) {
                    throw new StoreUnavailableException("down");
                }
                return proceed.get();
            });
            VisitTable visits = VisitTable.open(
                    site.builder(unsteady).clock(clock).listener(heard).build());
            visits.put(Visit.of(1));

            down.set(true);
            removeExpiredAfter(OVERDUE, visits);
            removeExpiredAfter(OVERDUE, visits);
            down.set(false);
            ManualUpkeep.removeExpired(visits);

            assertThat(heard.warnings).hasSize(1);
            assertThat(heard.calls).containsExactly("visit.put");
            assertThat(site.keys()).containsOnly("visit#meta");
        }
    }

    @Test
    void writeThatFailsBeforeItsRowTakesBackItsClaims() {
        try (Site site = Stores.MEMORY.open()) {
            Driver full = Tap.on(site.driver(), (method, subject, proceed) -> {
                if (method.equals("addAll")) {
                    throw new StoreUnavailableException("out of memory");
                }
                return proceed.get();
            });
            VisitTable visits = VisitTable.open(site.builder(full).build());

            assertThatThrownBy(() -> visits.putAll(Visit.many(0, 3))).isInstanceOf(StoreUnavailableException.class);

            assertThat(site.keys()).containsOnly("visit#meta");
        }
    }

    @ParameterizedTest
    @MethodSource(Stores.INDEXED)
    void slowPassTakesEntriesWithoutRemindersAndIsMadeByOneProcess(Site site) {
        UserTable users = UserTable.open(mapper(site));
        users.putAll(User.many(3));
        site.erase("u:0");
        site.erase("u:1");
        User again = users.put(new User(1, "other", "acme", 50, 0));

        ManualUpkeep.passSlowly(users, time -> {});

        assertThat(site.keys()).filteredOn(key -> key.startsWith("u#u:")).containsOnly("u#u:1:other", "u#u:1:user2");
        assertThat(site.members("u#o:2:3:acme")).hasSize(2);
        assertThat(users.findByOrg("acme").stream()).containsExactly(User.of(2), again);
        UserTable elsewhere = UserTable.open(mapper(site));
        assertThat(tripsOf(() -> ManualUpkeep.passSlowly(elsewhere, time -> {})))
                .as("a read of the list, and a try for the lease of the rows and of each index")
                .containsExactly("get", "write", "write", "write");
    }

    @Test
    void slowPassLetsAWriteThatIsUnderWayFinish() {
        try (Site site = Stores.MEMORY.open()) {
            UserTable users = UserTable.open(site.mapper());
            users.put(User.of(1));
            CompletableFuture<Boolean> atCommit = new CompletableFuture<>();
            CompletableFuture<Boolean> goOn = new CompletableFuture<>();
            Driver slow = Tap.on(site.driver(), (method, subject, proceed) -> {
                if (subject instanceof Write write && Arrays.equals(write.key(), site.key("u:1"))) {
                    atCommit.complete(true);
                    goOn.join();
                }
                return proceed.get();
            });
            AtomicInteger attempts = new AtomicInteger();
            UserTable writer = UserTable.open(site.builder(slow).build());
            CompletableFuture<?> write = Threads.start(
                    () -> writer.update(1L, row -> new User(1, "new", "acme", 50, attempts.incrementAndGet())));
            atCommit.join();

            ManualUpkeep.passSlowly(users, time -> {
                if (time.toSeconds() == 10) {
                    goOn.complete(true);
                    write.join();
                }
            });

            goOn.complete(true);
            write.join();
            assertThat(attempts).hasValue(1);
            assertThat(users.findByEmail("new")).isPresent();
        }
    }

    @Test
    void droppingAnIndexErasesItsReminders() {
        try (Site site = Stores.MEMORY.open()) {
            VisitTable visits = VisitTable.open(IndexLifecycleTest.hurried(site));
            visits.put(Visit.of(1));

            visits.dropIndex("page");

            assertThat(site.keys()).containsOnly("visit#meta", "visit:1", "visit#u:1:token1", TOKEN_REMINDERS);
        }
    }

    private Mapper mapper(Site site) {
        Driver counted = Tap.on(site.driver(), (method, subject, proceed) -> {
            if (!(subject instanceof byte[] key && Arrays.equals(key, site.key("visit#meta")))) {
                trips.add(method);
            }
            return proceed.get();
        });
        return site.builder(counted).clock(clock).build();
    }

    private void removeExpiredAfter(Duration time, Table<?, ?> table) {
        clock.advance(time);
        ManualUpkeep.removeExpired(table);
    }

    private List<String> tripsOf(Runnable call) {
        trips.clear();
        call.run();
        return List.copyOf(trips);
    }

    private Seat seatFor(Duration life) {
        return new Seat(1, "badge", null, "team", null, 0, clock.instant().plus(life), 0);
    }

    /** Returns the row as 0.1.0 rewrites it. */
    private static byte[] withoutTicket(byte[] row) {
        Envelope envelope = Envelope.of(RawMap.parse(row));
        Map<String, Long> ids = new HashMap<>(envelope.entryIds());
        assertThat(ids.remove("due")).isNotNull();
        return new Envelope(envelope.version(), Envelope.random(), ids).around(row);
    }
}
