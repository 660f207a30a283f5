package dev.tsubu.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.Mapper;
import dev.tsubu.drip.Drip;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** {@code verify} and {@code salvage}. */
class DripDamageTest extends WithStores {
    private static final String SEGMENT = "000000000001.segment";

    private Path data;
    private Path salvaged;

    @BeforeEach
    void writeNotes() {
        data = directory.resolve("data");
        salvaged = directory.resolve("salvaged");
        try (Mapper mapper = Mapper.open("drip:" + data + "?timeout=1m")) {
            Models_NoteTable notes = Models_NoteTable.open(mapper);
            notes.put(new Models.Note("a", "superseded"));
            notes.put(new Models.Note("a", "a is current"));
            notes.put(new Models.Note("b", "b is older"));
            notes.put(new Models.Note("b", "b is current"));
            notes.put(new Models.Note("c", "c is current"));
        }
    }

    @Test
    void verifyListsAllDamageAndNamesSalvage() throws IOException {
        flipBitIn("superseded");
        flipBitIn("b is current");

        Run run = Run.tsubu("drip", "verify", data).ends(6, "damaged", "tsubu drip salvage");

        assertThat(run.lines()).hasSize(2).allMatch(line -> line.startsWith("Damaged: " + SEGMENT + " from offset "));
    }

    @Test
    void salvageBringsBackEveryOtherEntryAndChangesNothing() throws IOException {
        flipBitIn("superseded");
        flipBitIn("b is current");
        Run.tsubu("drip", "backup", data, salvaged).ends(6, "tsubu drip salvage");
        Map<Path, String> before = contents();

        Run run = Run.tsubu("drip", "salvage", data, salvaged).ends(5, "gone back to an older state");

        assertThat(run.lines()).hasSize(3).endsWith("Copied 3 entries, and passed over 2 damaged ranges");
        assertThat(contents()).isEqualTo(before);
        Run.tsubu("drip", "verify", salvaged).succeeds();
        Run.tsubu("drip", "compact", salvaged, "--keep=0").succeeds();
        assertThat(salvagedBodies()).containsExactly("a is current", "b is older", "c is current");
    }

    @Test
    void theUriOfServeSuitsTheOtherCommands() {
        Run.tsubu("drip", "backup", "drip:" + data + "?keep=30d", salvaged).succeeds();

        assertThat(Run.tsubu("drip", "tail", "drip:" + data + "?keep=30d")
                        .succeeds()
                        .lines())
                .isNotEmpty()
                .isEqualTo(Run.tsubu("drip", "tail", salvaged).lines());
    }

    @Test
    void salvageNeedsOnlyTheSegments() throws IOException {
        for (Path file : contents().keySet()) {
            if (!file.endsWith(SEGMENT)) {
                Files.delete(file);
            }
        }

        Run run = Run.tsubu("drip", "salvage", data, salvaged).ends(5);

        assertThat(run.lines()).first().isEqualTo("Damaged: drip.manifest: the file is missing");
        assertThat(contents()).containsOnlyKeys(data.resolve(SEGMENT));
        assertThat(salvagedBodies()).containsExactly("a is current", "b is current", "c is current");
    }

    @Test
    void salvageOfASoundDirectoryLosesNothing() {
        assertThat(Run.tsubu("drip", "salvage", data, salvaged).succeeds().out())
                .endsWith("; nothing was lost\n");
        assertThat(salvagedBodies()).containsExactly("a is current", "b is current", "c is current");
    }

    @Test
    void refusedSalvageCreatesNothing() throws IOException {
        Run.tsubu("drip", "salvage", data, data).ends(3, "exists already");
        Run.tsubu("drip", "salvage", data, data.resolve("inside")).ends(3, "inside FROM");
        Run.tsubu("drip", "salvage", directory.resolve("typo"), salvaged).ends(4, "There is no Drip");
        Run.tsubu("drip", "salvage", Files.createDirectory(directory.resolve("empty")), salvaged)
                .ends(4, "There is no Drip");
        Run.tsubu("drip", "salvage", "drip+" + REDIS.uri(), salvaged).ends(2, "Only a directory");
        try (Drip open = Drip.open("drip:" + data)) {
            Run.tsubu("drip", "salvage", data, salvaged).ends(4, "already open");
            assertThat(open.lastKey()).isPositive();
        }

        assertThat(directory).isDirectoryNotContaining("glob:**/salvaged*");
        assertThat(data.resolve("inside")).doesNotExist();
    }

    private void flipBitIn(String text) throws IOException {
        byte[] bytes = Files.readAllBytes(data.resolve(SEGMENT));
        bytes[new String(bytes, ISO_8859_1).indexOf(text)] ^= 1;
        Files.write(data.resolve(SEGMENT), bytes);
    }

    private Map<Path, String> contents() throws IOException {
        Map<Path, String> contents = new TreeMap<>();
        try (Stream<Path> files = Files.list(data)) {
            for (Path file : files.toList()) {
                contents.put(file, Files.getLastModifiedTime(file) + " " + Arrays.hashCode(Files.readAllBytes(file)));
            }
        }
        return contents;
    }

    private List<String> salvagedBodies() {
        try (Mapper mapper = Mapper.open("drip:" + salvaged + "?timeout=1m")) {
            return Models_NoteTable.open(mapper).scan().map(Models.Note::body).toList();
        }
    }
}
