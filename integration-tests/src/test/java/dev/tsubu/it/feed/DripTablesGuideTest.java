package dev.tsubu.it.feed;

import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.Change;
import dev.tsubu.Mapper;
import dev.tsubu.drip.Drip;
import dev.tsubu.driver.drip.DripTables;
import dev.tsubu.it.Threads;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The examples of docs/drip-tables.md. */
class DripTablesGuideTest {
    @TempDir
    Path directory;

    @Test
    void mirrorFollowsTheTable() {
        try (Mapper mapper = Mapper.open("drip:" + directory + "?timeout=1m")) {
            NoteTable notes = NoteTable.open(mapper);
            notes.putAll(List.of(new Note("a", "stays"), new Note("b", "goes")));

            Map<String, Note> mirror = new HashMap<>();
            Consumer<Change<String, Note>> apply = change -> mirror.compute(change.key(), (key, old) -> change.row());
            long position = notes.replay(apply);
            notes.delete("b");
            for (Change<String, Note> change : notes.changes(position, 100, Duration.ofSeconds(30))) {
                apply.accept(change);
                position = change.position();
            }

            assertThat(mirror).containsOnlyKeys("a");
            assertThat(notes.changes(position, 100, ZERO)).isEmpty();
        }
    }

    @Test
    void keepLeavesRecentHistory() {
        try (Drip drip = Drip.open("drip:" + directory)) {
            IntStream.range(1, 99)
                    .forEach(key -> drip.writeAt(key, new byte[0], "tsubu.row note:old", "tsubu.feed note"));
        }
        try (Mapper mapper = Mapper.open("drip:" + directory + "?keep=30d")) {
            NoteTable notes = NoteTable.open(mapper);
            notes.put(new Note("a", "first"));
            notes.put(new Note("a", "second"));

            Threads.await(
                    "the entries of 1970 go", () -> notes.history("old", 1).isEmpty());

            assertThat(notes.history("a", 9)).hasSize(2);
        }
    }

    @Test
    void aWeekOfHistoryIsKept() {
        try (Drip drip = Drip.open("drip:" + directory);
                Mapper mapper = Mapper.builder(DripTables.driver(drip)).build()) {
            drip.writeAt(1, new byte[0], "tsubu.row note:a", "tsubu.feed note");
            NoteTable notes = NoteTable.open(mapper);
            notes.put(new Note("a", "first"));
            notes.put(new Note("a", "second"));
            assertThat(notes.history("a", 9)).hasSize(3);

            Instant weekAgo = Instant.now().minus(Duration.ofDays(7));
            drip.compact(ChronoUnit.MICROS.between(Instant.EPOCH, weekAgo), DripTables.compactionRule());

            assertThat(notes.history("a", 9)).hasSize(2);
        }
    }
}
