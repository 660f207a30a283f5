package dev.tsubu.drip.internal.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.tsubu.drip.CompactionRule;
import dev.tsubu.drip.Drip;
import dev.tsubu.drip.DripOutcomeUnknownException;
import dev.tsubu.drip.DripUnavailableException;
import dev.tsubu.drip.Entry;
import dev.tsubu.drip.NewEntry;
import dev.tsubu.drip.TagRange;
import dev.tsubu.drip.TestDrips;
import dev.tsubu.drip.WriteOutcome;
import dev.tsubu.drip.internal.spi.Bounds;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Syncs that fail and disks that fill. */
class DiskFaultTest {
    private final SimulatedDisk disk = new SimulatedDisk();
    private final Random random = new Random(1);

    @Test
    void failedSyncHasAnUnknownOutcomeAndRefusesLaterWrites() {
        Drip drip = disk.drip(true);
        List<Entry> written = Logs.write(drip, 3);
        failOneSync();

        assertThatThrownBy(() -> drip.write(Logs.bytes("doubtful")))
                .isInstanceOf(DripOutcomeUnknownException.class)
                .hasMessageContaining("Input/output error");

        assertThatThrownBy(() -> drip.write(Logs.bytes("refused")))
                .isInstanceOf(DripUnavailableException.class)
                .hasMessageContaining("opened again");
        assertThat(Logs.all(drip)).isEqualTo(written);
    }

    @Test
    void failedSyncEndsBlockedReads() {
        Drip drip = disk.drip(true);
        Logs.write(drip, 1);
        FutureTask<List<Entry>> read = new FutureTask<>(() -> drip.read(drip.lastKey(), 1));
        Logs.startAndAwaitBlocking(read);
        failOneSync();

        assertThatThrownBy(() -> drip.write(new byte[1])).isInstanceOf(DripOutcomeUnknownException.class);

        assertThatThrownBy(() -> Logs.result(read)).hasCauseInstanceOf(DripUnavailableException.class);
    }

    @Test
    void reopeningAfterAFailedSyncMakesWhatItShowsDurable() {
        try (Drip drip = disk.drip(true)) {
            Logs.write(drip, 2);
            failOneSync();
            assertThatThrownBy(() -> drip.write(new byte[50])).isInstanceOf(DripOutcomeUnknownException.class);
        }
        Drip reopened = disk.drip(true);
        Logs.write(reopened, 1);

        assertThat(Logs.allAfterOpening(disk.afterPowerCut(random))).hasSize(4).isEqualTo(Logs.all(reopened));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anErrorAtAnyStepLosesNothingAndIsReportedTruly(boolean syncAlways) {
        int failingStep = 0;
        while (survivesErrorAt(failingStep, syncAlways)) {
            failingStep++;
        }
        assertThat(failingStep).isGreaterThan(50);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void fullDiskRefusesWritesUntilThereIsRoom(boolean syncAlways) {
        for (int capacity = 100; capacity < 8_000; capacity += 97) {
            SimulatedDisk small = new SimulatedDisk();
            small.capacity = capacity;
            Drip drip = small.drip(syncAlways);
            List<Entry> written = new ArrayList<>();

            assertThatThrownBy(() -> IntStream.range(0, 1_000).forEach(i -> written.addAll(Logs.write(drip, 1))))
                    .isExactlyInstanceOf(DripUnavailableException.class)
                    .hasMessageContaining("No space left on device");
            assertThat(Logs.all(drip)).isEqualTo(written);
            assertThat(Logs.allAfterOpening(syncAlways ? small.afterPowerCut(random) : small.copy()))
                    .isEqualTo(written);

            small.capacity = Long.MAX_VALUE;
            written.addAll(Logs.write(drip, 1));
            drip.close();
            assertThat(Logs.allAfterOpening(small.afterPowerCut(random))).isEqualTo(written);
        }
    }

    @Test
    void fullDiskCanBeClosedOpenedAndRead() {
        Drip drip = disk.drip(false);
        List<Entry> written = Logs.write(drip, 20);
        disk.capacity = 0;

        drip.close();

        try (Drip reopened = disk.drip(false)) {
            assertThat(Logs.all(reopened)).isEqualTo(written);
            assertThat(reopened.scanTags(TagRange.prefix(""), 9)).hasSize(3);
            assertThatThrownBy(() -> Logs.write(reopened, 1)).hasMessageContaining("No space left on device");

            disk.capacity = Long.MAX_VALUE;
            written.addAll(Logs.write(reopened, 1));
            assertThat(Logs.all(reopened)).isEqualTo(written);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void diskThatDripFilledCompactsItselfAndIsFilledAgain(boolean syncAlways) {
        for (int capacity = 20_000; capacity < 30_000; capacity += 1_999) {
            SimulatedDisk small = new SimulatedDisk();
            small.capacity = capacity;
            Map<String, Entry> rows = new TreeMap<>();
            Drip drip = small.drip(syncAlways);
            for (int round = 0; round < 4; round++) {
                assertThat(fill(drip, rows))
                        .as("writes before the disk is full")
                        .isGreaterThan(50);
                // Others take what is left, and every second time the process is killed.
                small.capacity = small.used();
                if (round % 2 == 1) {
                    drip = small.drip(syncAlways);
                }

                TestDrips.upkeep(drip, CompactionRule.superseded()).run();

                assertThat(Logs.all(drip)).containsExactlyInAnyOrderElementsOf(rows.values());
                assertThat(small.used()).isLessThan(capacity / 2);
                assertThat(small.bytes(Reserve.FILE).length).isLessThan(2_000);
                small.capacity = capacity;
            }
        }
    }

    @Test
    void fullDiskBorrowsFromTheReserveToMoveItsBoundsAndCloseCleanly() throws IOException {
        try (FileLog log = FileLog.open(disk, new Settings(false, 256, 1024, 1_000, Runnable::run))) {
            Logs.write(TestDrips.over(log), 20);
            disk.capacity = disk.used();

            log.raise(new Bounds(Drip.MAX_KEY, 7), Logs.PATIENCE);
        }

        assertThat(Manifest.read(disk).bounds()).isEqualTo(new Bounds(Drip.MAX_KEY, 7));
        assertThat(Manifest.read(disk).growing()).isFalse();
        assertThat(disk.bytes(IndexSummary.FILE)).isNotEmpty();
    }

    @Test
    void fullDiskWithNoRoomForASecondIndexStillGivesTheIndexsSpaceBack() {
        try (Drip drip = disk.drip(true)) {
            IntStream.range(0, 600).forEach(i -> drip.write(new byte[0], "kept" + i % 200));
            IntStream.range(0, 1_200).forEach(i -> drip.write(new byte[0]));
            long before = indexBytes();
            disk.hook = step -> {
                if (step.startsWith("write " + IndexSummary.FILE) && indexBytes() >= before) {
                    throw new IOException("No space left on device");
                }
            };

            drip.compact(
                    Drip.END,
                    CompactionRule.superseded().or(old -> old.entry().tags().isEmpty()));

            assertThat(indexBytes()).isBetween(1L, before * 2 / 3);
            assertThat(Logs.all(drip)).hasSize(200);
        }
    }

    @Test
    void compactionWithoutRoomOrReserveChangesNothing() throws IOException {
        try (Drip drip = disk.drip(true)) {
            List<Entry> written = Logs.write(drip, 60);
            List<String> segments = disk.segments();
            disk.erase(Reserve.FILE);
            disk.capacity = disk.used() + 100;

            assertThatThrownBy(() -> drip.compact(Drip.END, old -> old.entry().equals(written.get(30))))
                    .isExactlyInstanceOf(DripUnavailableException.class)
                    .hasMessageContaining("No space left on device");

            assertThat(Logs.all(drip)).isEqualTo(written);
            assertThat(drip.horizon()).isZero();
            assertThat(disk.segments()).isEqualTo(segments);
        }
    }

    @Test
    void compactionThatCannotEraseSaysSoAndTheNextOpenErases() {
        try (Drip drip = disk.drip(true)) {
            Logs.write(drip, 3);
            disk.hook = step -> {
                if (step.startsWith("erase") && step.endsWith(".segment")) {
                    throw new IOException("Permission denied");
                }
            };

            assertThatThrownBy(() -> drip.compact(Drip.END, old -> true))
                    .isInstanceOf(DripOutcomeUnknownException.class)
                    .hasMessageContainingAll("could not erase", "Permission denied");
        }
        disk.hook = step -> {};

        assertThat(Logs.allAfterOpening(disk)).isEmpty();
        assertThat(disk.segments()).isEmpty();
    }

    @Test
    void writeAllTellsWhichEntriesAFullDiskKeptOut() {
        try (Drip drip = disk.drip(true)) {
            disk.capacity = 55_000;

            List<WriteOutcome> outcomes = drip.writeAll(Collections.nCopies(2_500, NewEntry.of(new byte[1])));

            assertThat(outcomes.subList(0, 1_000)).allMatch(WriteOutcome::stored);
            assertThat(outcomes.subList(1_000, 2_500))
                    .allMatch(outcome -> !outcome.stored() && outcome.failure() instanceof DripUnavailableException);
            assertThat(Logs.all(drip)).hasSize(1_000);
        }
    }

    /** Writes until the disk is full, with a lasting row in every segment, and returns how many entries it took. */
    private static int fill(Drip drip, Map<String, Entry> rows) {
        for (int count = 0; ; count++) {
            String tag = count % 10 == 0 ? "row" + count % 300 : "busy";
            byte[] value = Logs.bytes("value " + count + " ".repeat(30));
            try {
                rows.put(tag, new Entry(drip.write(value, tag), value, List.of(tag)));
            } catch (DripUnavailableException e) {
                assertThat(e).hasMessageContaining("No space left on device");
                return count;
            }
        }
    }

    private long indexBytes() {
        return disk.indexFiles().stream()
                .mapToLong(name -> disk.bytes(name).length)
                .sum();
    }

    private void failOneSync() {
        disk.hook = step -> {
            if (step.startsWith("sync")) {
                disk.hook = later -> {};
                throw new IOException("Input/output error");
            }
        };
    }

    /** Returns false if the work has fewer steps than that. */
    private boolean survivesErrorAt(int failingStep, boolean syncAlways) {
        SimulatedDisk faulty = new SimulatedDisk();
        Drip drip = faulty.drip(syncAlways);
        AtomicInteger steps = new AtomicInteger();
        faulty.hook = step -> {
            if (steps.getAndIncrement() == failingStep) {
                throw new IOException("Input/output error");
            }
        };
        List<String> stored = new ArrayList<>();
        Set<String> doubtful = new HashSet<>();
        for (int i = 0; i < 40; i++) {
            String tag = "kept" + i;
            try {
                if (i % 13 == 12) {
                    drip.compact(Drip.END, old -> old.entry().tags().isEmpty());
                } else if (i % 3 == 0) {
                    drip.write(new byte[20]);
                } else {
                    drip.write(new byte[20], tag);
                    stored.add(tag);
                }
            } catch (DripOutcomeUnknownException e) {
                doubtful.add(tag);
            } catch (DripUnavailableException e) {
                assertThat(e).hasMessageContaining("Input/output error");
            }
        }
        Throwable closing = catchThrowable(drip::close);
        assertThat(closing == null || closing instanceof DripOutcomeUnknownException)
                .isTrue();
        faulty.hook = step -> {};

        List<SimulatedDisk> images = new ArrayList<>(syncAlways ? List.of(faulty.afterPowerCut(random)) : List.of());
        Logs.allAfterOpening(faulty);
        images.add(faulty.afterPowerCut(random));
        for (SimulatedDisk image : images) {
            List<String> found = Logs.allAfterOpening(image).stream()
                    .flatMap(entry -> entry.tags().stream())
                    .filter(tag -> !doubtful.contains(tag))
                    .toList();
            assertThat(found).as("error at step %d", failingStep).isEqualTo(stored);
        }
        return steps.get() > failingStep;
    }
}
