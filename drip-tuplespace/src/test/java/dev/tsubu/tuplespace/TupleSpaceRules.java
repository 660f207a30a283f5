package dev.tsubu.tuplespace;

import static dev.tsubu.tuplespace.Template.ANY;
import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.drip.CompactionRule;
import dev.tsubu.drip.Drip;
import dev.tsubu.drip.DripClosedException;
import dev.tsubu.drip.DripCompactedException;
import dev.tsubu.drip.DripInterruptedException;
import dev.tsubu.drip.Entry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What a tuple space does on every kind of Drip. Two instances of one space stand for two processes. */
abstract class TupleSpaceRules {
    static final Duration LONG = Duration.ofMinutes(1);
    static final Duration BRIEF = Duration.ofMillis(50);
    static final Template JOB = Template.of("job", ANY);

    final ExecutorService threads = Executors.newCachedThreadPool();
    Drip drip;
    TupleSpace space;
    TupleSpace other;

    /** Opens an empty Drip. */
    abstract Drip openDrip();

    @BeforeEach
    void open() {
        drip = openDrip();
        space = TupleSpace.open(drip, "s");
        other = TupleSpace.open(drip, "s");
    }

    @AfterEach
    void close() {
        threads.shutdownNow();
        drip.close();
    }

    @Test
    void everyTypeReadsBackWithIntegersAsLong() {
        space.write(null, true, (byte) 1, 2, Long.MIN_VALUE, -0.0, "粒😀", new byte[] {3});
        space.write();

        assertThat(other.read(Template.of(null, ANY, 1, ANY, ANY, ANY, String.class, ANY), ZERO)
                        .orElseThrow())
                .containsExactly(null, true, 1L, 2L, Long.MIN_VALUE, -0.0, "粒😀", new byte[] {3});
        assertThat(other.readAll(Template.of())).containsExactly(List.of());
    }

    @Test
    void equalTuplesAreAllKept() {
        space.write("job", 1);
        space.write("job", 1);
        take(other).complete();

        assertThat(space.readAll(JOB)).containsExactly(job(1));
    }

    @Test
    void templateFindsOnlyItsMatches() {
        space.write("Aa", 1);
        space.write("BB", 2); // The same hash code as "Aa".
        space.write("Aa", 1, 1);
        space.write(new byte[] {1}, 3);

        assertThat(other.readAll(Template.of("Aa", ANY))).containsExactly(List.of("Aa", 1L));
        assertThat(other.readAll(Template.of(ANY, 2))).containsExactly(List.of("BB", 2L));
        assertThat(other.readAll(Template.of(String.class, ANY))).hasSize(2);
        assertThat(other.readAll(Template.of(new byte[] {1}, ANY))).hasSize(1);
        assertThat(other.take(Template.of("Aa", 2), LONG, BRIEF)).isEmpty();
    }

    @Test
    void spacesWithSimilarNamesStayApart() {
        List<String> names = List.of("a", "a b", "a+b", "a%20b", "ab");
        names.forEach(name -> TupleSpace.open(drip, name).write(name));

        assertThat(names)
                .allSatisfy(name -> assertThat(TupleSpace.open(drip, name).readAll(Template.of(ANY)))
                        .containsExactly(List.of(name)));
    }

    @Test
    void changingAnArrayChangesNothingInTheSpace() {
        space.write("job", new byte[] {1});
        ((byte[]) space.read(JOB, ZERO).orElseThrow().get(1))[0] = 2;
        Lease lease = take(space);
        ((byte[]) lease.tuple().get(1))[0] = 3;
        lease.release();

        assertThat(space.readAll(Template.of("job", new byte[] {1}))).hasSize(1);
    }

    @Test
    void takenTupleIsHiddenUntilItIsReleased() {
        space.write("job", 1);
        Lease lease = take(space);
        assertThat(other.read(JOB, ZERO)).isEmpty();
        assertThat(TupleSpace.open(drip, "s").take(JOB, LONG, ZERO)).isEmpty();

        lease.release();

        assertThat(take(other).tuple()).isEqualTo(job(1));
    }

    @Test
    void replaceIsOneEntry() {
        space.write("job", 1);
        Lease lease = take(space);
        long before = drip.lastKey();

        lease.replace("done", 1, "ok");

        assertThat(drip.poll(before, 9, ZERO)).hasSize(1);
        assertThat(other.readAll(JOB)).isEmpty();
        assertThat(other.readAll(Template.of("done", ANY, ANY))).containsExactly(List.of("done", 1L, "ok"));
    }

    @Test
    void leaseThatRunsOutWakesAWaiterAndFencesItsHolder() {
        space.write("job", 1);
        Lease stale = space.take(JOB, BRIEF, ZERO).orElseThrow();

        Lease fresh = other.take(JOB, LONG, LONG).orElseThrow();

        assertThatThrownBy(stale::complete).isInstanceOf(LeaseLostException.class);
        assertThatThrownBy(stale::release).isInstanceOf(LeaseLostException.class);
        assertThatThrownBy(() -> stale.replace("job", 9)).isInstanceOf(LeaseLostException.class);
        assertThatThrownBy(() -> stale.renew(LONG)).isInstanceOf(LeaseLostException.class);
        fresh.replace("job", 2);
        assertThat(space.readAll(JOB)).containsExactly(job(2));
    }

    @Test
    void leaseIsLostOnceItsTupleIsBackEvenIfNobodyTookIt() {
        space.write("job", 1);
        Lease stale = space.take(JOB, BRIEF, ZERO).orElseThrow();

        assertThat(other.read(JOB, LONG)).contains(job(1));
        assertThatThrownBy(stale::complete).isInstanceOf(LeaseLostException.class);
    }

    @Test
    void laterKeyEndsALeaseAndTheHolderIsFencedThoughItsOwnClockSaysOtherwise() {
        space.write("job", 1);
        Lease stale = take(space);
        drip.writeAt(drip.lastKey() + TimeUnit.HOURS.toMicros(1), new byte[] {1});

        Lease fresh = take(TupleSpace.open(drip, "s"));

        assertThatThrownBy(() -> stale.replace("job", 9)).isInstanceOf(LeaseLostException.class);
        fresh.complete();
        assertThat(space.readAll(JOB)).isEmpty();
    }

    @Test
    void leaseRunsOutThoughKeysNoLongerTrackTime() {
        drip.writeAt(Drip.MAX_KEY - 100, new byte[] {1});
        space.write("job", 1);
        assertThat(space.take(JOB, BRIEF, ZERO)).isPresent();

        assertThat(other.take(JOB, LONG, LONG)).isPresent();
    }

    @Test
    void renewalSetsTheTimeThatIsLeft() {
        space.write("job", 1);
        Lease lease = take(space);
        lease.renew(Duration.ofSeconds(Long.MAX_VALUE));
        assertThat(other.read(JOB, BRIEF)).isEmpty();

        lease.renew(BRIEF);

        assertThat(other.read(JOB, LONG)).contains(job(1));
    }

    @Test
    void endedLeaseCannotBeUsedAgain() {
        space.write("job", 1);
        Lease lease = take(space);
        lease.complete();

        assertThatIllegalStateException().isThrownBy(lease::release).withMessageContaining("complete");
    }

    @Test
    void badInputIsRefusedAndLosesNothing() {
        space.write("job", 1);
        assertThatIllegalArgumentException().isThrownBy(() -> TupleSpace.open(drip, ""));
        assertThatIllegalArgumentException().isThrownBy(() -> space.write("job", ANY));
        assertThatIllegalArgumentException().isThrownBy(() -> space.write("job", new byte[Drip.MAX_VALUE_BYTES]));
        assertThatIllegalArgumentException().isThrownBy(() -> space.take(JOB, ZERO, ZERO));
        Lease lease = take(space);
        assertThatIllegalArgumentException().isThrownBy(() -> lease.replace("job", 1.5f));

        lease.release();

        assertThat(space.readAll(JOB)).containsExactly(job(1));
    }

    @Test
    void waiterGetsATupleThatIsWrittenLater() throws Exception {
        Future<Optional<Lease>> waiter =
                threads.submit(() -> other.take(JOB, LONG, Duration.ofSeconds(Long.MAX_VALUE)));
        space.write("not a job", 0);
        space.write("job", 1);

        assertThat(waiter.get().orElseThrow().tuple()).isEqualTo(job(1));
    }

    @Test
    void interruptEndsAWait() {
        Thread.currentThread().interrupt();
        try {
            assertThatThrownBy(() -> space.read(JOB, LONG)).isInstanceOf(DripInterruptedException.class);
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
    }

    @Test
    void closeEndsWaitsButNotLeasesOrTheDrip() {
        space.write("job", 1);
        Lease lease = take(space);
        Future<?> waiter = threads.submit(() -> space.read(JOB, LONG));
        assertThat(other.read(JOB, BRIEF)).isEmpty();

        space.close();

        assertThatThrownBy(waiter::get).hasCauseInstanceOf(DripClosedException.class);
        assertThatThrownBy(() -> space.write("job", 2)).isInstanceOf(DripClosedException.class);
        lease.release();
        assertThat(other.readAll(JOB)).containsExactly(job(1));
    }

    @Test
    void racingTakersGetEachTupleOnce() throws Exception {
        LongStream.range(0, 60).forEach(n -> space.write("job", n));
        Callable<List<Object>> taker = () -> {
            TupleSpace own = TupleSpace.open(drip, "s");
            List<Object> got = new ArrayList<>();
            for (var lease = own.take(JOB, LONG, ZERO); lease.isPresent(); lease = own.take(JOB, LONG, ZERO)) {
                got.add(lease.get().tuple().get(1));
                lease.get().complete();
            }
            return got;
        };

        List<Object> all = new ArrayList<>();
        for (Future<List<Object>> got : threads.invokeAll(Collections.nCopies(6, taker))) {
            all.addAll(got.get());
        }

        assertThat(all)
                .containsExactlyInAnyOrderElementsOf(
                        LongStream.range(0, 60).boxed().toList());
    }

    @Test
    void racingIncrementsAreAllCountedWhileTheDripIsCompacted() throws Exception {
        space.write("job", 0);
        List<Future<?>> workers = new ArrayList<>();
        for (TupleSpace shared : List.of(space, space, other, other)) {
            workers.add(threads.submit(() -> {
                for (int i = 0; i < 15; i++) {
                    Lease lease = shared.take(JOB, LONG, LONG).orElseThrow();
                    lease.replace("job", (Long) lease.tuple().get(1) + 1);
                }
            }));
        }
        for (Future<?> worker : workers) {
            while (!worker.isDone()) {
                drip.compact(Drip.END, TupleSpace.compactionRule());
            }
            worker.get();
        }

        assertThat(other.readAll(JOB)).containsExactly(job(60));
    }

    @Test
    void compactionKeepsLiveTuplesLeasesAndOtherPeoplesEntries() {
        long mine = drip.write(new byte[] {1}, "mine");
        long myTombstone = drip.write(new byte[0], "mine");
        space.write("job", 1);
        assertThat(other.readAll(JOB)).hasSize(1);
        take(space).complete();
        space.write("job", 2);
        Lease held = take(space);
        long lease = drip.lastKey();
        space.write("job", 3);
        long free = drip.lastKey();

        drip.compact(Drip.END, TupleSpace.compactionRule());

        assertThat(drip.head(9)).extracting(Entry::key).containsExactly(mine, myTombstone, lease, free);
        assertThat(other.readAll(JOB)).containsExactly(job(3));
        held.release();
        assertThat(other.readAll(JOB)).containsExactlyInAnyOrder(job(2), job(3));
    }

    @Test
    void replicaBegunOnAnUnusedDripCannotMissACompactedCompletion() {
        SpaceLog log = new SpaceLog(drip, "s");
        long start = log.scan(entry -> {});
        // A scan that is still under way may see this tuple, so the log must tell of its end or fail.
        space.write("job", 1);
        take(space).complete();
        drip.compact(Drip.END, TupleSpace.compactionRule());

        assertThatThrownBy(() -> log.read(start, 1, ZERO)).isInstanceOf(DripCompactedException.class);
    }

    @Test
    void takeEndsThoughAnotherRuleDroppedTheTuple() {
        space.write("job", 1);
        assertThat(space.readAll(JOB)).hasSize(1);
        drip.compact(Drip.END, CompactionRule.everything());

        assertThat(space.take(JOB, LONG, ZERO)).isEmpty();
    }

    @Test
    void openingReadsNoHistory() {
        // Any reader of these entries would throw.
        drip.write(new byte[] {-1}, "tsubu.tuple old 1", "tsubu.space old");
        drip.write(new byte[0], "tsubu.tuple old 1", "tsubu.space old");

        assertThat(TupleSpace.open(drip, "old").readAll(JOB)).isEmpty();
    }

    static Lease take(TupleSpace from) {
        return from.take(JOB, LONG, ZERO).orElseThrow();
    }

    static List<Object> job(long n) {
        return List.of("job", n);
    }
}
