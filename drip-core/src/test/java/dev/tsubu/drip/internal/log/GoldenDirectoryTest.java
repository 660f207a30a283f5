package dev.tsubu.drip.internal.log;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.drip.Drip;
import dev.tsubu.drip.Entry;
import dev.tsubu.drip.TagHead;
import dev.tsubu.drip.TagRange;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The files under {@code golden-v1} are a directory of format 1. They never change: a new format gets new files. */
class GoldenDirectoryTest {
    private static final List<Entry> ENTRIES = List.of(
            new Entry(1, Logs.bytes("no tags"), List.of()),
            new Entry(30, Logs.bytes("値"), List.of("😀", "ｱ", "a\0b")),
            new Entry(40, new byte[0], List.of("row")),
            new Entry(7_258_118_400_000_000L, Logs.bytes("x".repeat(300)), List.of("ｱ")));

    @TempDir
    Path directory;

    @BeforeEach
    void copyGoldenFiles() throws Exception {
        try (Stream<Path> files =
                Files.list(Path.of(getClass().getResource("/golden-v1").toURI()))) {
            for (Path file : files.toList()) {
                Files.copy(file, directory.resolve(file.getFileName()));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void opensToItsEntriesAndTakesMore(boolean withCheckpoint) throws IOException {
        if (!withCheckpoint) {
            Files.delete(directory.resolve(Recovery.OLD_INDEX));
        }
        try (Drip drip = Drip.open("drip:" + directory)) {
            assertThat(Logs.all(drip)).isEqualTo(ENTRIES);
            assertThat(drip.horizon()).isEqualTo(20);
            assertThat(drip.head(9, "ｱ")).containsExactly(ENTRIES.get(1), ENTRIES.get(3));
            assertThat(drip.scanTags(TagRange.prefix(""), 9))
                    .extracting(TagHead::tag)
                    .containsExactly("a\0b", "ｱ", "😀");
            assertThat(drip.tagNext("b")).contains("row");
            assertThat(drip.write(new byte[1])).isEqualTo(7_258_118_400_000_001L);
        }
        assertThat(Verifier.verify(directory).entries()).isEqualTo(5);
    }

    @Test
    void itsCheckpointIsErasedSinceItWouldKeepDroppedTags() {
        Drip.open("drip:" + directory).close();

        assertThat(directory.resolve(Recovery.OLD_INDEX)).doesNotExist();
    }

    @Test
    void theSameContentsAreWrittenAsTheSameBytes() throws IOException {
        try (Disk golden = LocalDisk.forReading(directory)) {
            LogScan scan = new LogScan(golden);
            Iterator<Entry> entries = ENTRIES.iterator();
            scan.run(0, 0, segment -> {}, (segment, offset, stored) -> {
                Entry entry = entries.next();
                LogRecord record = LogRecord.of(entry.key(), entry.value(), entry.tags());
                record.stamp(segment.id(), offset, stored.syncedOffset());
                assertThat(record.bytes()).isEqualTo(stored.bytes());
            });
            assertThat(entries).isExhausted();

            SimulatedDisk fresh = new SimulatedDisk();
            scan.manifest().draft(fresh);
            assertThat(directory.resolve(Manifest.FILE)).hasBinaryContent(fresh.bytes(Manifest.DRAFT));
        }
    }
}
