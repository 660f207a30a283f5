package dev.tsubu.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.Mapper;
import dev.tsubu.drip.Drip;
import dev.tsubu.drip.DripServer;
import dev.tsubu.driver.drip.DripTables;
import dev.tsubu.tuplespace.Template;
import dev.tsubu.tuplespace.TupleSpace;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DripCommandsTest extends WithStores {
    private Path data;

    @BeforeEach
    void name() {
        data = directory.resolve("data");
    }

    private Drip open() {
        return Drip.open("drip:" + data + "?sync=os");
    }

    private static byte[] bytes(String text) {
        return text.getBytes(UTF_8);
    }

    private static DripServer serve(Drip drip) {
        return DripServer.start(drip, new InetSocketAddress(java.net.InetAddress.getLoopbackAddress(), 0), "s3cret");
    }

    private static String uriOf(DripServer server) {
        return "drip+http://:s3cret@127.0.0.1:" + server.port() + "?timeout=60s";
    }

    @Test
    void tailShowsEachKindOfValue() {
        try (Drip drip = open()) {
            drip.writeAt(1, bytes("粒\n"), "a");
            drip.writeAt(2, new byte[] {(byte) 0x81, 1, 2});
            drip.writeAt(3, new byte[] {0, -1}, "a", "b");
        }
        Place.in(data).application(mapper -> {
            Models_LoginTable.open(mapper).put(new Models.Login("t", 7));
            Models_LoginTable.open(mapper).delete("t");
        });

        List<String> lines = Run.tsubu("drip", "tail", data, schema).succeeds().lines();

        assertThat(lines)
                .hasSize(5)
                .startsWith(
                        "{\"key\":1,\"time\":\"1970-01-01T00:00:00.000001Z\",\"tags\":[\"a\"],\"text\":\"粒\\n\"}",
                        "{\"key\":2,\"time\":\"1970-01-01T00:00:00.000002Z\",\"tags\":[],\"msgpack\":{\"#1\":2}}",
                        "{\"key\":3,\"time\":\"1970-01-01T00:00:00.000003Z\",\"tags\":[\"a\",\"b\"],\"base64\":\"AP8=\"}");
        assertThat(lines.get(3)).contains("login:t", "\"row\":{\"user\":7},\"expires\":\"20");
        assertThat(lines.get(4)).endsWith("\"row\":null}");
    }

    @Test
    void tailPagesThroughACompactedDrip() {
        try (Drip drip = open()) {
            LongStream.rangeClosed(1, 500).forEach(key -> drip.writeAt(key, bytes("x"), key % 2 == 0 ? "even" : "odd"));
            drip.compact(400, candidate -> candidate.entry().key() % 2 == 1);
        }

        assertThat(Run.tsubu("drip", "tail", data, "--after", 0).succeeds().lines())
                .hasSize(300);
        assertThat(Run.tsubu("drip", "tail", data, "-n", 240, "--tag", "even")
                        .succeeds()
                        .lines())
                .hasSize(240)
                .first()
                .asString()
                .startsWith("{\"key\":22,");
        assertThat(Run.tsubu("drip", "tail", data, "-n", 0).succeeds().lines()).isEmpty();
        Run.tsubu("drip", "tail", data, "--after", 5).ends(3, "compaction");
        Run.tsubu("drip", "tail", data, "--follow").ends(2, "Serve it");
    }

    @Test
    void compactKeepsLiveDataRecentHistoryAndPlainEntriesUnlessTold() {
        Models.Note note = new Models.Note("n", "second");
        try (Drip drip = open();
                DripServer server = serve(drip);
                Mapper mapper = Mapper.builder(DripTables.driver(drip))
                        .timeout(Duration.ofMinutes(1))
                        .build();
                TupleSpace space = TupleSpace.open(drip, "jobs")) {
            long day = TimeUnit.DAYS.toMicros(1);
            long now = TimeUnit.MILLISECONDS.toMicros(System.currentTimeMillis());
            drip.writeAt(now - 31 * day, bytes("31 days old"), "mine");
            drip.writeAt(now - 29 * day, bytes("29 days old"), "mine");
            drip.write(bytes("newest"), "mine");
            Models_NoteTable notes = Models_NoteTable.open(mapper);
            notes.put(new Models.Note("n", "first"));
            notes.put(note);
            space.write("done");
            space.take(Template.of("done"), Duration.ofMinutes(9), Duration.ZERO)
                    .orElseThrow()
                    .complete();
            space.write("open");

            assertThat(compact(server, "--keep=30d")).startsWith("Dropped 0 entries");
            assertThat(compact(server, "--keep=30d", "--plain=superseded")).startsWith("Dropped 1 entry");
            assertThat(notes.history("n", 9)).hasSize(2);
            assertThat(compact(server, "--keep=0")).startsWith("Dropped 4 entries");
            assertThat(drip.head(9, "mine")).hasSize(2);
            assertThat(compact(server, "--keep=0", "--plain=all")).startsWith("Dropped 2 entries");

            assertThat(notes.get("n")).contains(note);
            assertThat(space.readAll(Template.of(Template.ANY))).containsExactly(List.of("open"));
        }
    }

    @Test
    void backupOfAServedDripKeepsTheKeysAndRestoresIntoRedis() {
        Path copy = directory.resolve("backups/monday");
        String redis = "drip+" + REDIS.uri() + "?timeout=60s&stream=restored";
        try (Drip drip = open();
                DripServer server = serve(drip)) {
            drip.write(bytes("one"), "a");
            drip.write(bytes("two"));

            Run.tsubu("drip", "backup", uriOf(server), copy).succeeds();
            Run.tsubu("drip", "backup", copy, redis).succeeds();

            try (Drip restored = Drip.open(redis)) {
                assertThat(restored.head(9)).hasSize(2).isEqualTo(drip.head(9));
            }
            assertThat(Run.tsubu("drip", "verify", copy).succeeds().out()).startsWith("Sound: 2 entries");
            Run.tsubu("drip", "backup", uriOf(server), copy).ends(3, "exists already");
            Run.tsubu("drip", "backup", uriOf(server), redis).ends(3, "unused");
            Run.tsubu("drip", "verify", data).ends(4, "already open");
        }
    }

    @Test
    void aFailedBackupLeavesNothing() {
        Path backups = directory.resolve("backups");
        try (Drip drip = open();
                DripServer server = serve(drip)) {
            Run run = Run.tsubu("drip", "backup", uriOf(server).replace("s3cret", "wr0ng"), backups.resolve("a"));

            assertThat(run.ends(4, "token").err()).doesNotContain("wr0ng");
        }
        assertThat(backups).doesNotExist();
    }

    @Test
    void backupIsPrivateAndKeepsTheModeOfADirectoryThatWasMadeForIt() throws IOException {
        try (Drip drip = open()) {
            drip.write(bytes("secret"));
        }
        Path made = Files.createDirectory(directory.resolve("made"));
        Files.setPosixFilePermissions(made, PosixFilePermissions.fromString("rwxr-x---"));

        Run.tsubu("drip", "backup", data, made).succeeds();
        Run.tsubu("drip", "backup", data, directory.resolve("new")).succeeds();

        assertThat(Files.getPosixFilePermissions(made)).isEqualTo(PosixFilePermissions.fromString("rwxr-x---"));
        assertThat(Files.getPosixFilePermissions(directory.resolve("new")))
                .isEqualTo(PosixFilePermissions.fromString("rwx------"));
    }

    private static String compact(DripServer server, String... options) {
        return Run.tsubu(Stream.concat(Stream.of("drip", "compact", uriOf(server)), Stream.of(options))
                        .toArray())
                .succeeds()
                .out();
    }
}
