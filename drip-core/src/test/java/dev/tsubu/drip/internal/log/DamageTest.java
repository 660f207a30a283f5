package dev.tsubu.drip.internal.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.tsubu.drip.CompactionRule;
import dev.tsubu.drip.Drip;
import dev.tsubu.drip.DripCorruptException;
import dev.tsubu.drip.DripUnavailableException;
import dev.tsubu.drip.Entry;
import dev.tsubu.drip.NewEntry;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Torn tails are dropped, and all other damage is reported. */
class DamageTest {
    private static final String FIRST = Segment.fileName(1);

    private final SimulatedDisk disk = new SimulatedDisk();

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void crashedLogCutAtEveryOffsetOpensToAPrefix(boolean truncated) {
        List<Entry> written = Logs.write(disk.drip(true), 6);
        byte[] whole = disk.bytes(FIRST);

        for (int cut = 0; cut <= Logs.recordBytes(written); cut++) {
            SimulatedDisk image = disk.copy();
            image.put(FIRST, Arrays.copyOf(Arrays.copyOf(whole, cut), truncated ? cut : whole.length));
            List<Entry> expected = new ArrayList<>(written.subList(0, recordsWithin(written, cut)));

            try (Drip drip = image.drip(true)) {
                assertThat(Logs.all(drip)).isEqualTo(expected);
                expected.addAll(Logs.write(drip, 1));
            }
            assertThat(Logs.allAfterOpening(image)).isEqualTo(expected);
        }
    }

    @Test
    void cleanlyClosedLogThatWasCutIsReported() {
        int end = Logs.recordBytes(writeAndClose(3));
        disk.put(FIRST, Arrays.copyOf(disk.bytes(FIRST), end - 1));

        assertThatThrownBy(() -> disk.drip(true))
                .isInstanceOf(DripCorruptException.class)
                .hasMessageContaining(FIRST + " at offset " + (end - 1));
    }

    @Test
    void recordsPastATearStayDeadWhenNewOnesFillTheGap() {
        disk.drip(true).writeAll(Collections.nCopies(3, NewEntry.of(Logs.bytes("old"))));
        SimulatedDisk torn = disk.flipped(FIRST, 0);

        long key = torn.drip(true).write(Logs.bytes("new"));

        assertThat(Logs.allAfterOpening(torn.copy())).containsExactly(new Entry(key, Logs.bytes("new"), List.of()));
    }

    @Test
    void flippedByteBeforeTheLastWriteOfACrashedLogIsReported() {
        List<Entry> written = Logs.write(disk.drip(true), 6);

        for (int at = 0; at < Logs.recordBytes(written.subList(0, 5)); at++) {
            SimulatedDisk image = disk.flipped(FIRST, at);
            assertReported(catchThrowable(() -> image.drip(true)), written, at);
            assertThat(image.bytes(FIRST)).isEqualTo(disk.flipped(FIRST, at).bytes(FIRST));
        }
    }

    @Test
    void flippedByteInAClosedLogIsReportedByOpenVerifyAndReads() throws IOException {
        List<Entry> written = writeAndClose(6);

        for (int at = 0; at < Logs.recordBytes(written); at++) {
            SimulatedDisk image = disk.flipped(FIRST, at);
            Entry hit = written.get(recordsWithin(written, at));
            assertReported(catchThrowable(() -> Verifier.verify(image)), written, at);
            // With a saved index the open reads only the newest record, and the read finds the damage.
            assertReported(catchThrowable(() -> image.drip(true).fetch(hit.key())), written, at);
            assertReported(catchThrowable(() -> Logs.all(image.drip(true))), written, at);
            image.erase(IndexSummary.FILE);
            assertReported(catchThrowable(() -> image.drip(true)), written, at);
        }
    }

    @Test
    void compactionDoesNotCopyDamageIntoAFreshChecksum() {
        List<Entry> written = writeAndClose(6);
        int at = Logs.recordBytes(written.subList(0, 4)) - 1;
        Drip drip = disk.flipped(FIRST, at).drip(true);

        assertReported(
                catchThrowable(() -> drip.compact(written.get(1).key(), CompactionRule.everything())), written, at);
    }

    @Test
    void recordAtAnotherPlaceFailsItsChecksum() {
        LogRecord record = LogRecord.of(1, new byte[0], List.of());
        record.stamp(7, 100, 0);

        assertThat(record.isIntactAt(7, 100)).isTrue();
        assertThat(record.isIntactAt(7, 125)).isFalse();
        assertThat(record.isIntactAt(8, 100)).isFalse();
    }

    @Test
    void flippedByteInTheManifestIsReported() {
        writeAndClose(6);

        for (int at = 0; at < disk.bytes(Manifest.FILE).length; at++) {
            SimulatedDisk image = disk.flipped(Manifest.FILE, at);
            assertThatThrownBy(() -> image.drip(true))
                    .isInstanceOf(DripCorruptException.class)
                    .hasMessageContaining(Manifest.FILE);
        }
    }

    @Test
    void missingFileIsReportedAndNothingIsErased() throws IOException {
        writeAndClose(30);

        for (String missing : List.of(Manifest.FILE, FIRST)) {
            SimulatedDisk image = disk.copy();
            image.erase(missing);
            List<String> files = image.list();
            assertThatThrownBy(() -> image.drip(true))
                    .isInstanceOf(DripCorruptException.class)
                    .hasMessageContainingAll(missing, "missing");
            assertThat(image.list()).isEqualTo(files);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 30})
    void manifestOlderThanItsSegmentsIsReportedAndNothingIsErased(int laterEntries) {
        int end = Logs.recordBytes(writeAndClose(1));
        byte[] stale = disk.bytes(Manifest.FILE);
        writeAndClose(laterEntries);
        disk.put(Manifest.FILE, stale);

        assertRefusedAsMixed(FIRST + " at offset " + end);
    }

    @Test
    void segmentsNewerThanTheManifestOfACrashedLogAreReportedAndNotErased() {
        Drip drip = disk.drip(true);
        Logs.write(drip, 1);
        byte[] stale = disk.bytes(Manifest.FILE);
        Logs.write(drip, 30);
        disk.put(Manifest.FILE, stale);

        assertRefusedAsMixed(Segment.fileName(2) + " at offset 0");
    }

    @Test
    void laterFormatVersionIsRefusedByName() {
        writeAndClose(1);
        ByteBuffer manifest = ByteBuffer.wrap(disk.bytes(Manifest.FILE)).putInt(4, 3);
        CRC32C crc = new CRC32C();
        crc.update(manifest.array(), 0, manifest.capacity() - 4);
        disk.put(
                Manifest.FILE,
                manifest.putInt(manifest.capacity() - 4, (int) crc.getValue()).array());

        assertThatThrownBy(() -> disk.drip(true))
                .isInstanceOf(DripUnavailableException.class)
                .hasMessageContaining("format version 3");
    }

    @Test
    void verifyCountsEntriesAndATornTail() throws IOException {
        List<Entry> written = Logs.write(disk.drip(true), 4);
        int intact = Logs.recordBytes(written.subList(0, 3));

        assertThat(Verifier.verify(disk.flipped(FIRST, intact + 20)))
                .isEqualTo(new Verification(3, intact, written.get(2).key(), 0, Logs.recordBytes(written) - intact));
    }

    private void assertRefusedAsMixed(String place) {
        List<String> segments = disk.segments();
        for (Throwable thrown :
                Arrays.asList(catchThrowable(() -> disk.drip(true)), catchThrowable(() -> Verifier.verify(disk)))) {
            assertThat(thrown)
                    .isInstanceOf(DripCorruptException.class)
                    .hasMessageContainingAll(place, "newer than " + Manifest.FILE);
        }
        assertThat(disk.segments()).isEqualTo(segments);
    }

    private List<Entry> writeAndClose(int count) {
        try (Drip drip = disk.drip(true)) {
            return Logs.write(drip, count);
        }
    }

    private static int recordsWithin(List<Entry> written, int bytes) {
        return (int) Search.count(written.size(), i -> Logs.recordBytes(written.subList(0, (int) i + 1)) <= bytes);
    }

    private static void assertReported(Throwable thrown, List<Entry> written, int flippedAt) {
        int recordStart = Logs.recordBytes(written.subList(0, recordsWithin(written, flippedAt)));
        assertThat(thrown)
                .isInstanceOf(DripCorruptException.class)
                .hasMessageContaining(FIRST + " at offset " + recordStart + ":");
    }
}
