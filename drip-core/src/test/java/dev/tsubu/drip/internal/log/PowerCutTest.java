package dev.tsubu.drip.internal.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.drip.CompactionRule;
import dev.tsubu.drip.Drip;
import dev.tsubu.drip.DripCorruptException;
import dev.tsubu.drip.Entry;
import dev.tsubu.drip.NewEntry;
import dev.tsubu.drip.TestDrips;
import dev.tsubu.drip.WriteOutcome;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Cuts the power before every step that changes the disk, and opens what is left. */
class PowerCutTest {
    static IntStream seeds() {
        return IntStream.range(0, 2);
    }

    static IntStream moreSeeds() {
        return IntStream.range(2, 16);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void syncAlwaysLosesNothingAcknowledged(int seed) {
        new Run(seed, true, step -> false).run();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void syncOsKeepsAPrefixAndReissuesNoKey(int seed) {
        new Run(seed, false, step -> false).run();
    }

    @ParameterizedTest
    @MethodSource("moreSeeds")
    @Tag("slow")
    void bothHoldForMoreSeeds(int seed) {
        new Run(seed, true, step -> false).run();
        new Run(seed, false, step -> false).run();
    }

    @ParameterizedTest
    @ValueSource(strings = {".segment", Manifest.DRAFT, "directory"})
    void theCheckFailsWhenASyncIsTakenOut(String file) {
        assertThatThrownBy(() -> new Run(0, true, step -> step.endsWith(file)).run())
                .isInstanceOfAny(AssertionError.class, DripCorruptException.class);
    }

    @Test
    void groupCommitAcknowledgesOnlyWhatIsDurable() throws Exception {
        SimulatedDisk disk = new SimulatedDisk();
        Set<Long> acknowledged = ConcurrentHashMap.newKeySet();
        Random random = new Random(1);
        try (Drip drip = disk.drip(true)) {
            Map<SimulatedDisk, Set<Long>> cuts = new ConcurrentHashMap<>();
            disk.hook = step -> {
                Set<Long> keys = Set.copyOf(acknowledged);
                cuts.put(disk.afterPowerCut(random), keys);
                LockSupport.parkNanos(200_000);
            };
            Logs.inThreads(16, () -> {
                for (int i = 0; i < 15; i++) {
                    acknowledged.add(drip.write(Logs.bytes("value"), "tag"));
                }
                return null;
            });
            cuts.forEach((image, keys) -> {
                Set<Long> lost = new HashSet<>(keys);
                Logs.allAfterOpening(image).forEach(entry -> lost.remove(entry.key()));
                assertThat(lost).isEmpty();
            });
        }
        assertThat(acknowledged).hasSize(240);
    }

    @Test
    void automaticCompactionBesideAWriterLosesNoRow() throws Exception {
        SimulatedDisk disk = new SimulatedDisk();
        Map<String, Long> acknowledged = new ConcurrentHashMap<>();
        Map<SimulatedDisk, Map<String, Long>> cuts = new ConcurrentHashMap<>();
        Random random = new Random(1);
        try (Drip drip = disk.drip(true)) {
            disk.hook = step -> {
                Map<String, Long> keys = Map.copyOf(acknowledged);
                cuts.put(disk.afterPowerCut(random), keys);
            };
            Runnable upkeep = TestDrips.upkeep(drip, CompactionRule.superseded());
            Semaphore writesAllowed = new Semaphore(40);
            Semaphore written = new Semaphore(0);
            FutureTask<Void> writer = Logs.start(() -> {
                for (int i = 0; i < 120; i++) {
                    writesAllowed.acquire();
                    acknowledged.put("row" + i % 7, drip.write(new byte[20], "row" + i % 7));
                    written.release();
                }
                return null;
            });
            for (int round = 0; round < 2; round++) {
                assertThat(written.tryAcquire(40, Logs.PATIENCE.toSeconds(), TimeUnit.SECONDS))
                        .isTrue();
                writesAllowed.release(40);
                upkeep.run();
            }
            Logs.result(writer);
            upkeep.run();
            assertThat(drip.horizon()).isPositive();
        }

        cuts.forEach((image, keys) -> {
            try (Drip reopened = image.drip(true)) {
                keys.forEach((tag, key) -> assertThat(
                                reopened.older(Drip.END, tag).orElseThrow().key())
                        .isGreaterThanOrEqualTo(key));
                assertThat(Logs.byTag(reopened)).isEqualTo(Logs.byTag(Logs.all(reopened)));
            }
        });
    }

    @Test
    void entriesSeenAfterAKillSurviveAPowerCut() {
        SimulatedDisk disk = new SimulatedDisk();
        List<Entry> written = Logs.write(disk.drip(false), 5);

        assertThat(Logs.all(disk.drip(true))).isEqualTo(written);

        Random random = new Random(1);
        for (int i = 0; i < 20; i++) {
            assertThat(Logs.allAfterOpening(disk.afterPowerCut(random))).isEqualTo(written);
        }
    }

    /** Writes, compacts and reopens, and now and then goes on from one of the cuts. */
    private static final class Run {
        private final Random random;
        private final boolean syncAlways;
        private final Predicate<String> skippedSyncs;
        private final List<SimulatedDisk> cuts = new ArrayList<>();
        private SimulatedDisk disk;
        private Drip drip;

        Run(int seed, boolean syncAlways, Predicate<String> skippedSyncs) {
            this.random = new Random(seed);
            this.syncAlways = syncAlways;
            this.skippedSyncs = skippedSyncs;
        }

        void run() {
            open(new SimulatedDisk());
            for (int step = 0; step < 80; step++) {
                State before = State.of(drip);
                act();
                State after = State.of(drip);
                List<SimulatedDisk> during = List.copyOf(cuts);
                cuts.clear();
                during.forEach(image -> check(image.copy(), before, after));
                check(disk.afterPowerCut(random), after, after);
                if (!during.isEmpty() && random.nextInt(6) == 0) {
                    open(during.get(random.nextInt(during.size())));
                    List<SimulatedDisk> whileOpening = List.copyOf(cuts);
                    cuts.clear();
                    whileOpening.forEach(image -> check(image, before, after));
                }
            }
        }

        private void open(SimulatedDisk image) {
            disk = image;
            image.skippedSyncs = skippedSyncs;
            image.hook = step -> cuts.add(image.afterPowerCut(random));
            drip = image.drip(syncAlways);
        }

        private void act() {
            switch (random.nextInt(12)) {
                case 0 -> drip.compact(Drip.END, candidate -> random.nextBoolean());
                case 1 -> {
                    drip.close();
                    open(disk);
                }
                case 2 -> drip.writeAfter(drip.lastKey() + 60_000_000, new byte[0]);
                default ->
                    assertThat(drip.writeAll(Stream.generate(this::entry)
                                    .limit(1 + random.nextInt(4))
                                    .toList()))
                            .allMatch(WriteOutcome::stored);
            }
        }

        /** All of one size, so that new records line up with any that a tear left behind. */
        private NewEntry entry() {
            byte[] value = new byte[20];
            random.nextBytes(value);
            return NewEntry.of(value, "t" + random.nextInt(10));
        }

        private void check(SimulatedDisk image, State before, State after) {
            try (Drip reopened = image.drip(true)) {
                State found = State.of(reopened);
                State whole =
                        found.horizon() == before.horizon() && found.horizon() != after.horizon() ? before : after;
                if (found.horizon() > before.horizon() && found.horizon() < after.horizon()) {
                    whole = betweenSteps(before, after, found);
                }
                int least = syncAlways
                        ? Math.min(before.entries().size(), whole.entries().size())
                        : 0;

                assertThat(found.horizon()).isEqualTo(whole.horizon());
                assertThat(found.entries())
                        .hasSizeBetween(least, whole.entries().size());
                assertThat(found.entries())
                        .isEqualTo(whole.entries().subList(0, found.entries().size()));
                assertThat(Logs.byTag(reopened)).isEqualTo(Logs.byTag(found.entries()));
                assertThat(reopened.writeAfter(1, new byte[0])).isGreaterThan(before.lastKey());
            }
        }
    }

    /** Returns what a compaction leaves after some of its steps: all but the oldest of the entries that it drops. */
    private static State betweenSteps(State before, State after, State found) {
        List<Entry> dropped = before.entries().stream()
                .filter(entry ->
                        entry.key() <= found.horizon() && !after.entries().contains(entry))
                .limit(Math.max(1, before.entries().size() - found.entries().size()))
                .toList();
        List<Entry> left = before.entries().stream()
                .filter(entry -> !dropped.contains(entry))
                .toList();
        assertThat(found.entries()).isEqualTo(left);
        return new State(left, found.lastKey(), found.horizon());
    }

    private record State(List<Entry> entries, long lastKey, long horizon) {
        static State of(Drip drip) {
            return new State(Logs.all(drip), drip.lastKey(), drip.horizon());
        }
    }
}
