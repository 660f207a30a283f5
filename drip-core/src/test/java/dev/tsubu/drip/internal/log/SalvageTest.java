package dev.tsubu.drip.internal.log;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.drip.CompactionRule;
import dev.tsubu.drip.Drip;
import dev.tsubu.drip.Entry;
import dev.tsubu.drip.NewEntry;
import dev.tsubu.drip.TestDrips;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A salvage returns every entry that is intact, and nothing else. */
class SalvageTest {
    private static final String FIRST = Segment.fileName(1);

    private final SimulatedDisk disk = new SimulatedDisk();

    private record Salvaged(List<Entry> entries, List<Damage> damage, long lastKey, long horizon) {}

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void flippedBitAnywhereInASegmentCostsOneEntry(boolean withManifest) throws IOException {
        List<Entry> written = writeAndClose(6);
        if (!withManifest) {
            disk.erase(Manifest.FILE);
        }

        for (int hit = 0; hit < written.size(); hit++) {
            int start = Logs.recordBytes(written.subList(0, hit));
            int end = Logs.recordBytes(written.subList(0, hit + 1));
            List<Entry> others = new ArrayList<>(written);
            others.remove(hit);
            for (int at = start; at < end; at++) {
                Salvaged salvaged = salvage(flipped(disk, FIRST, at));

                assertThat(salvaged.entries()).as("offset %d", at).isEqualTo(others);
                assertThat(salvaged.damage()).hasSize(withManifest ? 1 : 2);
                assertThat(salvaged.damage().get(withManifest ? 0 : 1))
                        .extracting(Damage::file, Damage::from, Damage::to)
                        .containsExactly(FIRST, (long) start, (long) end);
            }
        }
    }

    @Test
    void flippedBitAnywhereInTheManifestCostsNoEntry() throws IOException {
        List<Entry> written = writeAndClose(13);
        assertThat(disk.segments()).hasSizeGreaterThan(2);

        for (int at = 0; at < disk.bytes(Manifest.FILE).length; at++) {
            Salvaged salvaged = salvage(flipped(disk, Manifest.FILE, at));

            assertThat(salvaged.entries()).as("offset %d", at).isEqualTo(written);
            assertThat(salvaged.damage()).first().extracting(Damage::file).isEqualTo(Manifest.FILE);
            assertThat(salvaged.horizon()).isZero();
        }
    }

    @Test
    void missingAndShortSegmentsCostOnlyWhatTheyHeld() throws IOException {
        List<Entry> written = writeAndClose(18);
        disk.put(FIRST, Arrays.copyOf(disk.bytes(FIRST), Logs.recordBytes(written.subList(0, 2)) + 3));
        disk.erase(Segment.fileName(2));

        Salvaged salvaged = salvage(disk);

        List<Entry> left = new ArrayList<>(written.subList(0, 2));
        left.addAll(written.subList(12, 18));
        assertThat(salvaged.entries()).isEqualTo(left);
        assertThat(salvaged.damage()).extracting(Damage::file).containsExactly(FIRST, Segment.fileName(2));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void recordsInsideAValueAreNotTakenForEntries(boolean withManifest) throws IOException {
        for (int before : new int[] {0, 2}) {
            SimulatedDisk source = new SimulatedDisk();
            List<Entry> others = new ArrayList<>();
            int start;
            try (Drip drip = TestDrips.over(FileLog.open(source, Settings.standard(true)))) {
                others.addAll(Logs.write(drip, before));
                start = Logs.recordBytes(others);
                drip.write(recordsFor(start + LogRecord.HEADER_BYTES));
                others.addAll(Logs.write(drip, 2 - before));
            }
            byte[] bytes = source.bytes(FIRST);
            Arrays.fill(bytes, start, start + LogRecord.HEADER_BYTES, (byte) 0);
            source.put(FIRST, bytes);
            if (!withManifest) {
                source.erase(Manifest.FILE);
            }

            assertThat(salvage(source).entries()).isEqualTo(others);
        }
    }

    @Test
    void compactedLogKeepsItsBoundsAndWithoutItsManifestSendsReadersBackToTheStart() throws IOException {
        List<Entry> kept;
        long horizon;
        try (Drip drip = disk.drip(true)) {
            Logs.write(drip, 30);
            horizon = drip.compact(Drip.END, CompactionRule.superseded()).horizon();
            Logs.write(drip, 9);
            kept = Logs.all(drip);
        }
        long lastKey = kept.get(kept.size() - 1).key();

        assertThat(salvage(disk)).isEqualTo(new Salvaged(kept, List.of(), lastKey, horizon));
        disk.erase(Manifest.FILE);
        assertThat(salvage(disk))
                .extracting(Salvaged::entries, Salvaged::horizon)
                .containsExactly(kept, lastKey);
    }

    @Test
    void entriesNewerThanTheManifestComeBack() throws IOException {
        List<Entry> written = writeAndClose(2);
        byte[] older = disk.bytes(Manifest.FILE);
        written.addAll(writeAndClose(12));
        disk.put(Manifest.FILE, older);

        Salvaged salvaged = salvage(disk);

        assertThat(salvaged.entries()).isEqualTo(written);
        assertThat(salvaged.damage()).extracting(Damage::file).containsOnly(Manifest.FILE);
    }

    @Test
    void crashDuringACompactionIsNoDamage() throws IOException {
        List<SimulatedDisk> images = new ArrayList<>();
        try (Drip drip = disk.drip(true)) {
            Logs.write(drip, 30);
            Random random = new Random(1);
            disk.hook = step -> images.add(disk.afterPowerCut(random));
            drip.compact(Drip.END, candidate -> candidate.entry().tags().contains("tag1"));
            disk.hook = step -> {};
        }

        assertThat(images).hasSizeGreaterThan(5);
        for (SimulatedDisk image : images) {
            Salvaged salvaged = salvage(image);
            assertThat(salvaged.damage()).isEmpty();
            assertThat(salvaged.entries()).isEqualTo(Logs.allAfterOpening(image));
        }
    }

    @Test
    void unfinishedLastWriteIsNoLossButIntactRecordsPastAGapAreCopied() throws IOException {
        Drip crashed = disk.drip(true);
        crashed.writeAll(Collections.nCopies(3, NewEntry.of(Logs.bytes("one group"))));
        List<Entry> written = Logs.all(crashed);

        Salvaged torn = salvage(flipped(disk, FIRST, Logs.recordBytes(written) - 1));
        Salvaged gap = salvage(flipped(disk, FIRST, 0));

        assertThat(torn.entries()).isEqualTo(written.subList(0, 2));
        assertThat(torn.damage()).isEmpty();
        assertThat(gap.entries()).isEqualTo(written.subList(1, 3));
        assertThat(gap.damage()).hasSize(1);
    }

    /** Returns records that are intact at this offset of a segment with another id. */
    private static byte[] recordsFor(int offset) {
        ByteBuffer records = ByteBuffer.allocate(9 * (LogRecord.HEADER_BYTES + 1));
        while (records.hasRemaining()) {
            LogRecord record = LogRecord.of(Drip.MAX_KEY - records.remaining(), Logs.bytes("!"), List.of());
            record.stamp(42, offset + records.position(), 0);
            records.put(record.bytes());
        }
        return records.array();
    }

    private List<Entry> writeAndClose(int count) {
        try (Drip drip = disk.drip(true)) {
            return Logs.write(drip, count);
        }
    }

    private static SimulatedDisk flipped(SimulatedDisk disk, String file, int at) {
        SimulatedDisk image = disk.copy();
        byte[] bytes = image.bytes(file);
        bytes[at] ^= (byte) (1 << (at % 8));
        image.put(file, bytes);
        return image;
    }

    private static Salvaged salvage(SimulatedDisk image) throws IOException {
        SimulatedDisk source = image.copy();
        source.hook = step -> {
            throw new AssertionError("The salvage changed its source: " + step);
        };
        List<Damage> damage = new ArrayList<>();
        try (Drip drip = new SimulatedDisk().drip(true)) {
            Salvage.copy(Survey.of(source, damage::add), TestDrips.backendOf(drip));
            return new Salvaged(Logs.all(drip), damage, drip.lastKey(), drip.horizon());
        }
    }
}
