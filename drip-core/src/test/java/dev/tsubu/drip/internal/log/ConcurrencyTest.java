package dev.tsubu.drip.internal.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.drip.CompactionRule;
import dev.tsubu.drip.Drip;
import dev.tsubu.drip.DripClosedException;
import dev.tsubu.drip.DripInterruptedException;
import dev.tsubu.drip.Entry;
import dev.tsubu.drip.Latest;
import dev.tsubu.drip.TagRange;
import dev.tsubu.drip.TestDrips;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Races, interrupts and closing, on real files unless a sync must be held up. */
class ConcurrencyTest {
    @TempDir
    Path directory;

    private Drip open(String sync) {
        return Drip.open("drip:" + directory + "?sync=" + sync);
    }

    @ParameterizedTest
    @ValueSource(strings = {"always", "os"})
    void sixteenRacingThreadsLoseNoUpdate(String sync) throws Exception {
        try (Drip drip = open(sync)) {
            drip.write(Logs.bytes("0"), "counter");

            Logs.inThreads(16, () -> {
                for (int done = 0; done < 20; ) {
                    Entry seen = drip.older(Drip.END, "counter").orElseThrow();
                    byte[] next = Logs.bytes(String.valueOf(number(seen) + 1));
                    if (drip.writeIfLatest(List.of(new Latest("counter", seen.key())), next, "counter")
                            .isPresent()) {
                        done++;
                    } else {
                        assertThat(drip.isLatest(seen.key(), "counter"))
                                .as("the loser sees the winner")
                                .isFalse();
                    }
                }
                return null;
            });

            assertThat(Logs.all(drip).stream().map(ConcurrencyTest::number).toList())
                    .isEqualTo(IntStream.rangeClosed(0, 320).boxed().toList());
        }
    }

    @Test
    void writersWhoQueueBehindASyncShareTheNextAndAreSeenOnlyAfterIt() throws Exception {
        SimulatedDisk disk = new SimulatedDisk();
        try (Drip drip = disk.drip(true)) {
            long first = drip.write(new byte[1], "row");
            Semaphore syncsAllowed = new Semaphore(0);
            disk.hook = step -> syncsAllowed.acquireUninterruptibly(step.startsWith("sync") ? 1 : 0);
            FutureTask<Long> leader = new FutureTask<>(() -> drip.write(new byte[1]));
            Logs.startAndAwaitBlocking(leader);
            List<FutureTask<Boolean>> racers = Stream.generate(() -> new FutureTask<>(
                            () -> drip.writeIfLatest(List.of(new Latest("row", first)), new byte[1], "row")
                                    .isPresent()))
                    .limit(3)
                    .toList();
            racers.forEach(Logs::startAndAwaitBlocking);
            FutureTask<Long> last = new FutureTask<>(() -> drip.write(new byte[1]));
            Logs.startAndAwaitBlocking(last).interrupt();
            int seenDuringSync = Logs.all(drip).size();

            syncsAllowed.release(2);

            try {
                assertThat(Logs.result(last)).isGreaterThan(Logs.result(leader));
                assertThat(List.of(Logs.result(racers.get(0)), Logs.result(racers.get(1)), Logs.result(racers.get(2))))
                        .containsExactly(true, false, false);
                assertThat(seenDuringSync).isEqualTo(1);
            } finally {
                syncsAllowed.release(100);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"always", "os"})
    void interruptedThreadCanDoEverythingButWaitAndKeepsItsFlag(String sync) {
        Thread.currentThread().interrupt();
        try {
            try (Drip drip = open(sync)) {
                Logs.write(drip, 6);
                drip.write(new byte[1 << 20]);
                drip.compact(Drip.END, CompactionRule.superseded());
                assertThatThrownBy(() -> drip.read(drip.lastKey(), 1)).isInstanceOf(DripInterruptedException.class);
            }
            try (Drip drip = open(sync)) {
                assertThat(Logs.all(drip)).hasSize(4);
            }
            assertThat(Verifier.verify(directory).entries()).isEqualTo(4);
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"always", "os"})
    void stormOfInterruptsHarmsNoThread(String sync) throws Exception {
        try (Drip drip = open(sync)) {
            Callable<Integer> work = () -> {
                for (int i = 0; i < 150; i++) {
                    long key = drip.write(new byte[8_000], "tag");
                    assertThat(drip.fetch(key).orElseThrow().value()).hasSize(8_000);
                }
                return 150;
            };
            FutureTask<Integer> victim = new FutureTask<>(work);
            Thread victimThread = new Thread(victim);
            victimThread.start();
            FutureTask<Integer> bystander = Logs.start(work);
            while (!victim.isDone()) {
                victimThread.interrupt();
                LockSupport.parkNanos(20_000);
            }

            int acknowledged = Logs.result(bystander) + Logs.result(victim);
            assertThat(Logs.all(drip)).hasSize(acknowledged);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"always", "os"})
    void closingAmongWritersKeepsExactlyWhatWasAcknowledged(String sync) throws Exception {
        Drip drip = open(sync);
        FutureTask<List<Integer>> writers = Logs.start(() -> Logs.inThreads(8, () -> {
            int acknowledged = 0;
            try {
                for (; ; acknowledged++) {
                    drip.write(new byte[10]);
                }
            } catch (DripClosedException e) {
                return acknowledged;
            }
        }));
        drip.read(0, 200, 200, Logs.PATIENCE);

        drip.close();

        assertThat(Verifier.verify(directory).entries())
                .isEqualTo(
                        Logs.result(writers).stream().mapToInt(count -> count).sum());
    }

    @Test
    void readersAndWritersGoOnDuringCompactions() throws Exception {
        try (Drip drip = open("os")) {
            AtomicInteger rows = new AtomicInteger();
            AtomicBoolean compacting = new AtomicBoolean(true);
            drip.write(new byte[1], "other");
            FutureTask<List<Integer>> workers = Logs.start(() -> Logs.inThreads(3, () -> {
                String row = "row" + rows.getAndIncrement();
                int count = 0;
                while (compacting.get()) {
                    drip.write(Logs.bytes(String.valueOf(++count)), row);
                    assertThat(number(drip.newestOf(List.of(row)).get(row))).isEqualTo(count);
                    assertThat(drip.scanTags(TagRange.prefix("other"), 9)).hasSize(1);
                    LockSupport.parkNanos(20_000);
                }
                return count;
            }));
            long dropped = 0;
            for (int i = 0; i < 15 && !workers.isDone(); i++) {
                drip.read(drip.lastKey(), 20, 20, Logs.PATIENCE);
                dropped += drip.compact(Drip.END, CompactionRule.superseded()).dropped();
            }
            compacting.set(false);

            int written = Logs.result(workers).stream().mapToInt(count -> count).sum();
            assertThat(dropped).isPositive();
            assertThat(Logs.all(drip).size() + dropped).isEqualTo(written + 1);
        }
    }

    @Test
    void watchCompletesOnlyForItsTagAndKey() throws IOException {
        try (FileLog log = FileLog.open(new SimulatedDisk(), Settings.standard(true))) {
            Drip drip = TestDrips.over(log);
            CompletableFuture<Void> watch = log.whenWritten(10, "a");

            drip.writeAt(10, new byte[1], "a");
            drip.writeAt(11, new byte[1], "b");
            assertThat(watch).isNotDone();
            assertThat(log.whenWritten(10, null)).isDone();

            drip.writeAt(12, new byte[1], "b", "a");
            assertThat(watch).isDone();
        }
    }

    private static int number(Entry entry) {
        return Integer.parseInt(new String(entry.value(), UTF_8));
    }
}
