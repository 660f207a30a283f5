package dev.tsubu.it.index;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.DuplicateKeyException;
import dev.tsubu.IndexNotReadyException;
import dev.tsubu.ManualUpkeep;
import dev.tsubu.Mapper;
import dev.tsubu.MapperListener;
import dev.tsubu.OutcomeUnknownException;
import dev.tsubu.PartialWriteException;
import dev.tsubu.StoreUnavailableException;
import dev.tsubu.UniqueViolationException;
import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.StripKeys;
import dev.tsubu.internal.msgpack.RawMap;
import dev.tsubu.internal.row.Envelope;
import dev.tsubu.internal.row.Placeholder;
import dev.tsubu.it.Site;
import dev.tsubu.it.Stores;
import dev.tsubu.it.Tap;
import dev.tsubu.it.TestClock;
import dev.tsubu.spi.Driver;
import dev.tsubu.spi.Item;
import dev.tsubu.spi.Write;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One seeded run of several processes that fight over a few rows and values through an {@link UnreliableDriver}, with
 * the upkeep of indexes among them. Some commit in one step, and some by the fenced protocol. After every write that the store applies, it checks all that the indexes promise.
 */
final class Simulation implements AutoCloseable {
    private static final int ACTORS = 4;
    private static final int CALLS = 6;
    private static final int KEYS = 3;
    // A row that is rewritten, but never loses its badge or its team.
    private static final Seat STEADY = new Seat(99, "steady", null, "team0", null, 0, null, 0);

    /** {@link Seat} before it had indexes. */
    @Model(realName = "seat")
    @StripKeys
    record Bare(
            @Key int id,
            @Column(rename = 1) String badge,
            @Column(rename = 3) String team,
            @Column(rename = 7) long mark) {}

    private final Random random;
    private final TestClock clock = TestClock.stopped();
    private final Site site = Stores.MEMORY.open(clock);
    private final Lockstep lockstep;
    private final UnreliableDriver network;
    private final Driver driver;
    // Its clock stands still, so its queries never repair what they should expose.
    private final TestClock observerClock = TestClock.stopped();
    private final SeatTable observer =
            SeatTable.open(site.builder(site.driver()).clock(observerClock).build());
    private final boolean startsBare;
    private final boolean endsUnattended;
    private final Set<Long> storedMarks = new HashSet<>();
    private final Set<Long> refusedMarks = new HashSet<>();
    private final Map<String, Integer> outcomes = new TreeMap<>();
    private final boolean losesStore;
    private Watch watch;
    private boolean lost;
    private long lastMark;

    /** Prepares a run, in which {@code sabotage} may take a step of the protocol out. */
    Simulation(long seed, UnaryOperator<Driver> sabotage) {
        random = new Random(seed * 0x9E3779B97F4A7C15L);
        lockstep = new Lockstep(random);
        network = new UnreliableDriver(site.driver(), seed % 2 == 0, random, lockstep::step, this::check);
        driver = sabotage.apply(network);
        startsBare = seed % 3 == 0;
        endsUnattended = seed % 5 == 0;
        losesStore = !startsBare && seed % 7 < 2;
    }

    /** Makes half of the calls transactions. */
    void addTransactions() {
        watch = new Watch(site.mapper());
    }

    /** Returns how often each outcome of a call came up, or throws if a promise was broken. */
    Map<String, Integer> run() {
        if (startsBare) {
            var bare = Simulation_BareTable.open(site.mapper());
            bare.put(new Bare(STEADY.id(), STEADY.badge(), STEADY.team(), 0));
            IntStream.range(0, KEYS).forEach(id -> bare.put(new Bare(id, "badge" + id, "team0", 0)));
        } else {
            observer.put(STEADY);
        }
        lockstep.run(IntStream.range(0, ACTORS)
                .<Runnable>mapToObj(actor -> () -> act(actor))
                .toList());
        network.drain();
        if (lost) {
            // It never heard of the loss, and is the only process that is sure to have known the indexes.
            observerClock.advance(Duration.ofSeconds(5));
            ManualUpkeep.watchAndRepair(observer);
            check(SeatTable.open(site.mapper()));
        }

        if (watch != null) {
            watch.end();
        }
        observer.deleteAll(observer.scan().map(Seat::id).toList());
        eraseLeases();
        if (endsUnattended) {
            // By then the placeholders have expired.
            clock.advance(Duration.ofMinutes(5));
            ManualUpkeep.passSlowly(observer, time -> {});
            eraseLeases();
        } else {
            observer.sweepIndexes();
        }
        assertThat(site.keys()).containsOnly("seat#meta");
        return outcomes;
    }

    @Override
    public void close() {
        site.close();
    }

    private void act(int actor) {
        SeatTable seats = restart();
        for (int call = 0; call < CALLS; call++) {
            long mark = ++lastMark;
            String outcome = "done";
            try {
                if (startsBare && actor == 0 && call < 2) {
                    seats.rebuildIndexes();
                    outcome = "built";
                } else if (losesStore && actor == 0 && call == CALLS / 2) {
                    lost = true;
                    site.eraseAll();
                    outcome = "lost";
                } else if (watch != null && random.nextBoolean()) {
                    transact(mark);
                    outcome = "committed";
                } else {
                    call(seats, mark);
                }
            } catch (UnreliableDriver.Crash crash) {
                outcome = "crash";
                seats = restart();
            } catch (OutcomeUnknownException | PartialWriteException e) {
                outcome = e.getClass().getSimpleName();
            } catch (UniqueViolationException
                    | DuplicateKeyException
                    | StoreUnavailableException
                    | IndexNotReadyException e) {
                outcome = e.getClass().getSimpleName();
                refusedMarks.add(mark);
            }
            outcomes.merge(outcome, 1, Integer::sum);
        }
    }

    private SeatTable restart() {
        return SeatTable.open(mapperOn(random.nextInt(3) == 0 ? Tap.fenced(driver) : driver));
    }

    private Mapper mapperOn(Driver through) {
        return site.builder(through)
                .listener(new MapperListener() {})
                .clock(clock)
                .build();
    }

    private void transact(long mark) {
        Mapper mapper = mapperOn(driver);
        int id = random.nextInt(KEYS);
        int next = (id + 1) % KEYS;
        if (random.nextBoolean()) {
            watch.takeTurn(mapper, id % 2);
            return;
        }
        SeatTable seats = SeatTable.open(mapper);
        Seat fresh = randomSeat(next, mark);
        mapper.useTransaction(tx -> {
            Map<Integer, Seat> both = tx.getAll(seats, List.of(id, next));
            if (both.size() == 2) {
                both.forEach((key, seat) -> tx.put(
                        seats,
                        SeatTable.builder(seat)
                                .badge(both.get(id + next - key).badge())
                                .mark(mark)
                                .build()));
            } else {
                tx.delete(seats, id);
                tx.put(seats, fresh);
            }
        });
    }

    private void call(SeatTable seats, long mark) {
        int id = random.nextInt(KEYS);
        Seat row = randomSeat(id, mark);
        switch (random.nextInt(20)) {
            case 0, 1 -> seats.insert(row);
            case 2, 3, 4, 5 -> seats.put(row);
            case 6 -> seats.putAll(List.of(row, randomSeat((id + 1) % KEYS, mark)));
            case 7 ->
                seats.update(
                        id,
                        old -> SeatTable.builder(old)
                                .badge(row.badge())
                                .mark(mark)
                                .build());
            case 8 -> seats.compute(id, old -> old.isPresent() ? Optional.empty() : Optional.of(row));
            case 9 -> seats.delete(id);
            case 10 -> seats.sweepIndexes();
            case 11 -> seats.rebuildIndexes();
            case 12 -> {
                seats.update(
                        STEADY.id(),
                        old -> SeatTable.builder(old)
                                .rank(row.rank())
                                .mark(mark)
                                .build());
                if (!lost) {
                    assertThat(storedMarks).as("the acknowledged write").contains(mark);
                }
            }
            case 13 -> clock.advance(Duration.ofSeconds(random.nextInt(150)));
            case 14, 15 -> {
                clock.advance(Duration.ofSeconds(random.nextInt(60)));
                ManualUpkeep.removeExpired(seats);
                ManualUpkeep.watchAndRepair(seats);
            }
            case 16 -> ManualUpkeep.passSlowly(seats, time -> {});
            case 17 -> renewUnnoticed(id);
            default -> {
                assertThat(seats.findByBadge(STEADY.badge()).isPresent() || lost)
                        .isTrue();
                List<Seat> team = seats.findByTeam(STEADY.team()).stream().toList();
                assertThat(team).allMatch(seat -> seat.team().equals(STEADY.team()));
                assertThat(team).map(Seat::id).doesNotHaveDuplicates();
                assertThat(team.stream().anyMatch(seat -> seat.id() == STEADY.id()) || lost)
                        .isTrue();
            }
        }
    }

    /** Lets a row live longer and leaves its reminders as they are, as a writer of 0.1.0 does. */
    private void renewUnnoticed(int id) {
        byte[] key = site.key("seat:" + id);
        Item row = driver.get(key, Site.deadline());
        if (row != null && !Placeholder.is(row.value())) {
            Envelope old = Envelope.of(RawMap.parse(row.value()));
            byte[] restamped = new Envelope(old.version(), Envelope.random(), old.entryIds()).around(row.value());
            driver.write(Write.put(key, restamped).ifUnchanged(row).expiringIn(Duration.ofMinutes(5)), Site.deadline());
        }
    }

    private void eraseLeases() {
        site.keys().stream()
                .filter(key -> key.matches("seat#(upkeep|swept):.*"))
                .forEach(site::erase);
    }

    private Seat randomSeat(int id, long mark) {
        Instant until = random.nextInt(3) == 0 ? clock.instant().plusSeconds(random.nextInt(60)) : null;
        String name = oneOf(random.nextBoolean() ? "name" : "NAME");
        return new Seat(id, oneOf("badge"), name, oneOf("team"), oneOf("room"), random.nextInt(3), until, mark);
    }

    private String oneOf(String kind) {
        int choice = random.nextInt(3);
        return choice == 2 ? null : kind + choice;
    }

    private void check() {
        check(observer);
        if (watch != null) {
            watch.check();
        }
    }

    private void check(SeatTable reader) {
        List<Seat> rows = reader.scan().toList();
        rows.forEach(row -> storedMarks.add(row.mark()));
        if (!Collections.disjoint(storedMarks, refusedMarks)) {
            throw new AssertionError("A call said that no row was changed, but one was");
        }
        try {
            for (Seat row : rows) {
                requireFoundOnce(row, row.badge(), badge -> reader.findByBadge(badge).stream());
                requireFoundOnce(row, row.name(), name -> reader.findByName(name).stream());
                requireFoundOnce(row, row.team(), team -> reader.findByTeam(team).stream());
                requireFoundOnce(row, row.room(), room -> reader.findByRoom(room).stream());
            }
        } catch (IndexNotReadyException stillBuilding) {
            assertThat(startsBare).isTrue();
        }
    }

    // A unique finder returns one row, so this also fails if two rows hold a unique value.
    private static void requireFoundOnce(Seat row, String value, Function<String, Stream<Seat>> finder) {
        if (value != null && finder.apply(value).filter(row::equals).count() != 1) {
            throw new AssertionError(row + " is not found once by " + value);
        }
    }
}
