package dev.tsubu.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.drip.Drip;
import dev.tsubu.drip.DripException;
import dev.tsubu.testkit.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Runs target/tsubu.jar as an operator does. */
class JarIT extends WithStores {
    private ProcessBuilder jar(Object... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx32m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-jar",
                "target/tsubu.jar"));
        Stream.of(arguments).map(String::valueOf).forEach(command::add);
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().put("LC_ALL", "C");
        builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "TSUBU_DRIP_TOKEN"));
        return builder;
    }

    private Run finish(ProcessBuilder builder) throws Exception {
        Path err = file("");
        Process process = builder.redirectError(err.toFile()).start();
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Run(process.waitFor(), out, Files.readString(err));
    }

    private static String firstLine(Process process) throws IOException {
        return process.inputReader(UTF_8).readLine();
    }

    private Path usersFile(int count, String format) throws IOException {
        List<String> lines = IntStream.range(0, count)
                .mapToObj(i -> format.replace("N", "" + i))
                .toList();
        return Files.write(directory.resolve("users.jsonl"), lines);
    }

    @Test
    void everyDriverIsInsideAndDataIsUtf8InAnyLocale() throws Exception {
        for (Place place :
                List.of(Place.in(REDIS), Place.in(MEMCACHED), Place.in("drip+" + REDIS.uri() + "?stream=s"))) {
            place.put("t:1", "8101a3e7b292");

            assertThat(finish(jar("get", place, "t", 1))).isEqualTo(new Run(0, "{\"$key\":\"1\",\"#1\":\"粒\"}\n", ""));
        }
        assertThat(finish(jar("--version")).out()).matches("tsubu \\d.*\n");
    }

    @Test
    void aClosedPipeEndsQuietly() throws Exception {
        Place place = Place.in(REDIS);
        Run.tsubu("import", place, "t", usersFile(2000, "{\"$key\":N,\"a\":\"" + "x".repeat(500) + "\"}"))
                .succeeds();
        Process export = jar("export", place, "t").start();

        assertThat(firstLine(export)).startsWith("{");
        export.getInputStream().close();

        // A loaded machine gets as far as a line of progress.
        assertThat(export.errorReader(UTF_8).lines()).allMatch(line -> line.endsWith(" so far"));
        assertThat(export.waitFor()).isEqualTo(141);
    }

    @Test
    void serveGeneratesATokenAndTailFollows() throws Exception {
        Path data = directory.resolve("data");
        Process server = jar("drip", "serve", data, "--port", 0).start();
        Process tail = null;
        try {
            String uri = firstLine(server);
            assertThat(uri).matches("drip\\+http://:[0-9a-f]{40}@127\\.0\\.0\\.1:\\d+");
            try (Drip drip = Drip.open(uri + "?timeout=60s")) {
                drip.write("before".getBytes(UTF_8));
                tail = jar("drip", "tail", "-f", uri + "?timeout=60s").start();
                assertThat(firstLine(tail)).contains("before");
                drip.write("after".getBytes(UTF_8));
                assertThat(firstLine(tail)).contains("after");
            }
            server.destroy();
            assertThat(server.waitFor(60, TimeUnit.SECONDS)).isTrue();
            assertThat(Run.tsubu("drip", "verify", data).succeeds().lines())
                    .singleElement()
                    .asString()
                    .contains("2 entries");
        } finally {
            Stream.of(server, tail).filter(Objects::nonNull).forEach(Process::destroyForcibly);
        }
    }

    @Test
    void serveTakesItsTokenFromTheEnvironmentAndDoesNotPrintIt() throws Exception {
        ProcessBuilder builder = jar("drip", "serve", directory.resolve("data"), "--port", 0);
        builder.environment().put("TSUBU_DRIP_TOKEN", "s3cret");
        Process server = builder.start();
        try {
            String uri = firstLine(server);

            assertThat(uri).doesNotContain("s3cret");
            Run.withVariables(Map.of("TSUBU_DRIP_TOKEN", "s3cret"), "drip", "tail", uri + "?timeout=60s")
                    .succeeds();
        } finally {
            server.destroyForcibly().waitFor();
        }
    }

    @Test
    void serveCompactsByItselfWithKeepAndExitsWhenItRunsOutOfHeap() throws Exception {
        Path data = directory.resolve("data");
        Path err = file("");
        Process server = jar("drip", "serve", data + "?keep=0", "--port", 0)
                .redirectError(err.toFile())
                .start();
        try (Drip drip = Drip.open(firstLine(server) + "?timeout=60s")) {
            drip.write(new byte[0], "tsubu.row t:deleted", "tsubu.feed t");
            drip.write(new byte[0], "tsubu.tuple s completed", "tsubu.space s");
            await(() -> drip.head(9).isEmpty());
            long acknowledged = drip.write("kept".getBytes(UTF_8));

            assertThatThrownBy(() -> drip.write(new byte[Drip.MAX_VALUE_BYTES])).isInstanceOf(DripException.class);

            assertThat(server.waitFor(60, TimeUnit.SECONDS)).isTrue();
            assertThat(server.exitValue()).isEqualTo(4);
            assertThat(err).content().contains("Out of memory");
            try (Drip reopened = Drip.open("drip:" + data)) {
                assertThat(reopened.fetch(acknowledged)).isPresent();
            }
        } finally {
            server.destroyForcibly().waitFor();
        }
    }

    @Test
    void aKilledImportLeavesNoReadyIndexWrong() throws Exception {
        int count = 40_000;
        try (TestServer redis = TestServer.redis()) {
            Place place = Place.in(redis);
            place.application(mapper -> Models_UserTable.open(mapper).put(new Models.User(0, "0", "o", 0)));
            Path rows = usersFile(count, "{\"$key\":N,\"#1\":\"N\",\"#2\":\"o\",\"#3\":N}");
            Process importer = jar("import", place, "user", rows, schema).start();
            try {
                await(() -> place.get("user:600") != null);
            } finally {
                importer.destroyForcibly().waitFor();
            }

            List<Models.User> stored = new ArrayList<>();
            // A batch that was sent before the kill is applied before this later connection is served.
            place.application(
                    mapper -> Models_UserTable.open(mapper).scan().distinct().forEach(stored::add));
            assertThat(stored).hasSizeBetween(500, count - 1);
            assertIndexed(place, stored);
        }
    }

    @Test
    @Tag("slow")
    void aMillionRowsFitASmallHeap() throws Exception {
        try (TestServer redis = TestServer.redis()) {
            Place from = Place.in(redis);
            Place to = Place.in(redis);
            Path export = directory.resolve("export.jsonl");

            finish(jar(
                            "import",
                            from,
                            "note",
                            usersFile(1_000_000, "{\"title\":\"t-N\",\"body\":\"body of N\"}"),
                            schema))
                    .ends(0, "1,000,000 rows written");
            assertThat(finish(jar("size", from, "note")).succeeds().out()).startsWith("note: 1,000,000 rows");
            finish(jar("copy", from, to, "note")).ends(0, "1,000,000 rows written");
            finish(jar("export", to, "note", schema).redirectOutput(export.toFile()))
                    .succeeds();

            assertThat(Files.size(export)).isEqualTo(Files.size(directory.resolve("users.jsonl")));
        }
    }
}
