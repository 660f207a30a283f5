package dev.tsubu.drip.internal.log;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.drip.CompactionRule;
import dev.tsubu.drip.Drip;
import dev.tsubu.drip.DripCompactedException;
import dev.tsubu.drip.Entry;
import dev.tsubu.drip.NewEntry;
import dev.tsubu.drip.TagRange;
import dev.tsubu.drip.TestDrips;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** What compaction and backup do to real directories. */
class CompactionTest {
    @TempDir
    Path directory;

    @Test
    void droppedValuesAndTagsAreInNoFileAndTheirSpaceIsFree() throws IOException {
        try (Drip drip = open(directory)) {
            drip.write(Logs.bytes("public"), "kept");
            drip.writeAll(Collections.nCopies(2_000, NewEntry.of(Logs.bytes("secret ".repeat(200)), "secret")));
        }
        assertThat(contents()).contains("secret");

        try (Drip drip = open(directory)) {
            drip.compact(Drip.END, old -> old.entry().tags().contains("secret"));

            assertThat(contents()).doesNotContain("secret").contains("public").hasSizeLessThan(150_000);
            assertThat(drip.tagNext("kept")).isEmpty();
        }
    }

    @Test
    void aDroppedTagIsWipedFromAnIndexThatIsKept() throws IOException {
        try (Drip drip = open(directory)) {
            Logs.write(drip, 100);
            drip.write(new byte[1], "secret");
            List<Path> index = indexFiles();

            drip.compact(Drip.END, old -> old.entry().tags().contains("secret"));

            assertThat(indexFiles()).isEqualTo(index);
            assertThat(contents()).doesNotContain("secret");
        }
    }

    @Test
    void droppingTheNewestEntryOfATagAloneIsRefused() throws IOException {
        try (FileLog log = FileLog.open(new SimulatedDisk(), Settings.standard(true))) {
            Drip drip = TestDrips.over(log);
            List<Entry> written = Logs.write(drip, 4);

            assertThatThrownBy(() -> log.drop(new long[] {written.get(3).key()}, Logs.PATIENCE))
                    .isInstanceOf(IllegalArgumentException.class);

            assertThat(Logs.all(drip)).isEqualTo(written);
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void erasedFilesAndClosedDirectoriesAreNotLeftMapped() throws IOException {
        try (Drip drip = open(directory)) {
            for (int i = 0; i < 5; i++) {
                Logs.write(drip, 30);
                drip.compact(Drip.END, CompactionRule.superseded());
                assertThat(mappings()).isNotEmpty().noneMatch(line -> line.endsWith("(deleted)"));
            }
        }
        assertThat(mappings()).isEmpty();
    }

    @Test
    void tombstonesStayEvenIfTheirTagsAreTooManyToRemember() {
        String padding = "x".repeat(10_000);
        try (Drip drip = open(directory)) {
            for (int i = 0; i < 400; i++) {
                drip.write(Logs.bytes(i % 2 == 0 ? "kept" : "dropped"), i + padding);
            }
            IntStream.range(0, 400).forEach(i -> drip.write(new byte[0], i + padding));

            drip.compact(Drip.END, old -> old.entry().value().length != "kept".length());

            assertThat(Logs.all(drip)).hasSize(400);
            assertThat(drip.scanTags(TagRange.prefix(""), 1)).isEmpty();
        }
    }

    @Test
    void aPositionInTheLogGivesTheEntryThatHoldsIt() throws IOException {
        try (FileLog log = FileLog.open(LocalDisk.forWriting(directory), Settings.standard(false))) {
            List<Entry> written = Logs.write(TestDrips.over(log), 3);
            int second = Logs.recordBytes(written.subList(0, 1));

            assertThat(log.bytes()).isEqualTo(Logs.recordBytes(written));
            assertThat(LongStream.of(0, second - 1, second, log.bytes() - 1, log.bytes())
                            .mapToObj(log::entryAt))
                    .containsExactly(written.get(0), written.get(0), written.get(1), written.get(2), null);
        }
    }

    @Test
    void tombstoneStaysWhileAnOlderEntryOfItsTagDoes() {
        try (Drip drip = open(directory)) {
            drip.write(Logs.bytes("value"), "row", "audit");
            long tombstone = drip.write(new byte[0], "row");

            drip.compact(
                    Drip.END, CompactionRule.superseded().or(old -> old.entry().value().length == 0));

            assertThat(drip.isLatest(tombstone, "row")).isTrue();
        }
    }

    @Test
    void lastKeyOutlivesItsEntry() {
        long future = Drip.MAX_KEY - 10;
        try (Drip drip = open(directory)) {
            drip.writeAt(future, new byte[1]);
            drip.compact(Drip.END, CompactionRule.everything());
        }
        try (Drip drip = open(directory)) {
            assertThat(drip.write(new byte[1])).isEqualTo(future + 1);
        }
    }

    @Test
    void pagerFailsWhenASecondCompactionDropsOnlyBelowTheHorizon() {
        try (Drip drip = open(directory)) {
            long row = drip.write(Logs.bytes("value"), "row");
            drip.write(new byte[0], "row");
            drip.write(new byte[1], "other");
            long horizon = drip.compact(Drip.END, old -> old.entry().tags().contains("other"))
                    .horizon();
            assertThat(drip.readKept(horizon, row, null, 1)).hasSize(1);

            drip.compact(Drip.END, CompactionRule.everything());

            assertThatThrownBy(() -> drip.readKept(horizon, row, null, 1)).isInstanceOf(DripCompactedException.class);
        }
    }

    @Test
    void frequentCompactionsDoNotPileUpSegments() {
        SimulatedDisk disk = new SimulatedDisk();
        try (Drip drip = disk.drip(true)) {
            for (int i = 0; i < 100; i++) {
                drip.write(new byte[0], "k");
                drip.write(new byte[0]);
                drip.compact(Drip.END, old -> old.entry().tags().isEmpty());
            }
            assertThat(disk.segments()).hasSizeLessThanOrEqualTo(21);
        }
    }

    @Test
    void backupKeepsKeysLastKeyAndHorizon(@TempDir Path copy) {
        try (Drip source = open(directory)) {
            source.writeAll(IntStream.range(0, 2_500)
                    .mapToObj(i -> NewEntry.of(Logs.bytes("value " + i), "tag" + i % 2_100))
                    .toList());
            source.writeAt(Drip.MAX_KEY - 1, new byte[0]);
            source.compact(
                    Drip.END,
                    CompactionRule.superseded().or(old -> old.entry().tags().isEmpty()));
            try (Drip target = open(copy)) {
                assertThat(source.backupTo(target)).isEqualTo(2_100);
            }

            try (Drip target = open(copy)) {
                assertThat(Logs.all(target)).isEqualTo(Logs.all(source));
                assertThat(target.lastKey()).isEqualTo(Drip.MAX_KEY - 1);
                assertThat(target.horizon()).isEqualTo(Drip.MAX_KEY - 1);
                assertThatThrownBy(() -> source.backupTo(target)).hasMessageContaining("has been written to");
            }
        }
    }

    private static Drip open(Path path) {
        return Drip.open("drip:" + path + "?sync=os");
    }

    private List<Path> indexFiles() throws IOException {
        try (Stream<Path> files = Files.list(directory)) {
            return files.filter(file -> file.getFileName().toString().startsWith(IndexSummary.FILE))
                    .sorted()
                    .toList();
        }
    }

    private List<String> mappings() throws IOException {
        String path = directory.toRealPath().toString();
        return Files.readAllLines(Path.of("/proc/self/maps")).stream()
                .filter(line -> line.contains(path))
                .toList();
    }

    private String contents() throws IOException {
        StringBuilder all = new StringBuilder();
        try (Stream<Path> files = Files.list(directory)) {
            for (Path file : files.toList()) {
                all.append(Files.readString(file, ISO_8859_1));
            }
        }
        return all.toString();
    }
}
