package dev.tsubu.examples.catalogue;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.Mapper;
import dev.tsubu.drip.Drip;
import dev.tsubu.driver.drip.DripTables;
import dev.tsubu.testkit.TestServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class DemoTest {
    @TempDir
    Path tree;

    private String drip;

    @BeforeEach
    void chooseStore(@TempDir Path store) {
        drip = "drip:" + store + "?timeout=30s";
    }

    @Test
    void secondRunReportsWhatWasAddedChangedAndRemoved() throws IOException {
        write("same", "changed", "old/gone");
        assertThat(run(drip)).contains("Rows:      4,", "first run");
        Files.writeString(tree.resolve("changed"), "longer than before");
        Files.delete(tree.resolve("old/gone"));
        write("new");

        assertThat(run(drip))
                .contains("1 added, 1 changed, 1 removed", "added    new", "changed  changed", "removed  old/gone");
        assertThat(run(drip)).contains("0 added, 0 changed, 0 removed", "all were up to date");
        write("old/gone");
        assertThat(run(drip)).contains("1 added, 0 changed, 0 removed");
    }

    @Test
    void changesOfAnInterruptedRunAreReportedOnce() throws IOException {
        run(drip);
        String id = new Names(tree.toRealPath()).tree();
        try (Mapper mapper = Mapper.open(drip)) {
            for (String name : List.of("stays", "fleeting")) {
                FileRowTable.open(mapper).put(new FileRow(id, name, FileRow.Kind.FILE, 0L, null, true));
            }
        }
        write("stays");

        assertThat(run(drip)).contains("1 added, 0 changed, 0 removed");
    }

    @Test
    void treesInOneStoreStayApart(@TempDir Path another) throws IOException {
        write("a");
        run(drip);
        assertThat(Run.of(another.toString(), drip).out()).contains("Rows:      0,", "first run");

        assertThat(run(drip)).contains("0 added, 0 changed, 0 removed");
    }

    @Test
    void compactionSinceTheLastRunCostsOneReport() throws IOException {
        write("a");
        run(drip);
        try (Drip store = Drip.open(drip)) {
            store.write(new byte[0], "tsubu.row other:1");
            store.compact(Drip.END, DripTables.compactionRule());
        }

        assertThat(run(drip)).contains("compacted since the last run");
        assertThat(run(drip)).contains("0 added, 0 changed, 0 removed");
    }

    @Test
    void everyStoreTakesMoreThanOneBatch() throws IOException {
        for (int i = 0; i < 1_001; i++) {
            write("file " + i);
        }
        try (TestServer memcached = TestServer.memcached();
                TestServer redis = TestServer.redis()) {
            for (String uri : List.of("memory:", memcached.uri(), redis.uri())) {
                assertThat(run(uri + "?timeout=30s"))
                        .containsPattern("Written:   1.001 at")
                        .contains("as JSON", "only Drip has a change feed");
            }
        }
    }

    @Test
    @EnabledOnOs(value = OS.LINUX, disabledReason = "Other systems refuse such names")
    void oddNamesAreEachARowAndPrintedEscaped() throws IOException {
        run(drip);
        for (String name :
                List.of("%FF", "%FE", "%25FF", "a%0D%0A%1B%5B2J", "%E7%B2%92%20:%7B%3F%23", "%C3%A9", "e%CC%81")) {
            Files.createFile(Path.of(URI.create(tree.toUri() + name)));
        }

        assertThat(run(drip))
                .contains("Rows:      7,", "odd names 3 ", "7 added", "/%FF", "/%FE", "粒 :{?#")
                .doesNotContain("\033");
    }

    @Test
    @EnabledOnOs(value = OS.LINUX, disabledReason = "The limit on a path is that of Linux")
    void veryLongPathsAreShortenedAndThoseBeyondTheSystemsLimitAreUnreadable() throws IOException {
        String nine = (" ".repeat(250) + "/").repeat(9);
        Files.createDirectories(tree.resolve("a/" + nine));
        Files.createDirectories(tree.resolve("b/" + nine));
        // No call can name a path this long, but a move can make one.
        Path deep = Files.move(tree.resolve("b"), tree.resolve("a/" + nine + "b"));
        try {
            assertThat(run(drip)).contains("Rows:      19,", "unreadable 1;", "odd names 14 ");
            assertThat(run(drip)).contains("0 added, 0 changed, 0 removed");
        } finally {
            Files.move(deep, tree.resolve("b"));
        }
    }

    @Test
    void linksAreNotFollowedAndThoseThatLoopAreCounted() throws IOException {
        write("file");
        Files.createSymbolicLink(tree.resolve("good"), Path.of("file"));
        Files.createSymbolicLink(tree.resolve("up"), Path.of("."));
        Files.createSymbolicLink(tree.resolve("self"), Path.of("self"));
        Files.createSymbolicLink(tree.resolve("dangling"), Path.of("nothing"));

        assertThat(run("memory:")).contains("Rows:      5,", "links that loop or lead nowhere 3;");
    }

    @Test
    void mistakesGetOneLineThatNamesTheCause() throws IOException {
        write("file");
        assertFails(Run.of(tree.resolve("missing").toString(), drip), "does not exist");
        assertFails(Run.of(tree.resolve("file").toString(), drip), "is not a directory");
        assertFails(Run.of("\uD800", drip), "UTF-8 locale");
        assertFails(Run.of(tree.toString(), "mongo://db"), "mongo");
        assertFails(Run.of(tree.toString(), "drip:" + tree.resolve("file")), "file");
        try (TestServer redis = TestServer.redis()) {
            redis.kill();
            assertFails(Run.of(tree.toString(), redis.uri() + "?timeout=200ms"), Integer.toString(redis.port()));
        }
    }

    @Test
    void helpAndTooManyArgumentsShowTheUsage() {
        assertThat(Run.of("--help").out()).startsWith("Usage:");
        assertThat(Run.of("a", "b", "c").status()).isEqualTo(2);
    }

    private static void assertFails(Run run, String cause) {
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).startsWith("demo: ").contains(cause).hasLineCount(1);
    }

    private void write(String... names) throws IOException {
        for (String name : names) {
            Files.createDirectories(tree.resolve(name).getParent());
            Files.writeString(tree.resolve(name), "text");
        }
    }

    private String run(String uri) {
        Run run = Run.of(tree.toString(), uri);
        assertThat(run.status()).as(run.err()).isZero();
        return run.out();
    }

    private record Run(int status, String out, String err) {
        static Run of(String... args) {
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            ByteArrayOutputStream err = new ByteArrayOutputStream();
            int status = new Demo(new PrintStream(out, true, UTF_8), new PrintStream(err, true, UTF_8)).run(args);
            return new Run(status, out.toString(UTF_8), err.toString(UTF_8));
        }
    }
}
