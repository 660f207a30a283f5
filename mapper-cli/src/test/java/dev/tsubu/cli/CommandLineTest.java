package dev.tsubu.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.testkit.TestServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CommandLineTest extends WithStores {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "get",
                "export",
                "import",
                "size",
                "copy",
                "drip",
                "drip serve",
                "drip tail",
                "drip verify",
                "drip compact",
                "drip backup"
            })
    void helpHasExamples(String command) {
        Run run = Run.tsubu((Object[]) (command + " --help").strip().split(" ")).succeeds();

        assertThat(run.out()).contains("Usage: tsubu " + command, "Examples:", "  tsubu " + command);
        assertThat(run.err()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "get drip:@ t 1",
                "export drip:@ t",
                "size drip:@ t",
                "copy drip:@ drip:@/to t",
                "drip tail @",
                "drip verify @",
                "drip compact @ --keep 1d",
                "drip backup @ @/to"
            })
    void aMistypedDirectoryIsNeitherCreatedNorFilled(String command) throws IOException {
        Path missing = directory.resolve("missing");
        Path empty = Files.createDirectory(directory.resolve("empty"));

        for (Path path : List.of(missing, empty)) {
            Run.tsubu((Object[]) command.replace("@", path.toString()).split(" "))
                    .ends(4, "There is no Drip in");
        }

        assertThat(missing).doesNotExist();
        assertThat(empty).isEmptyDirectory();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "redis://:hunter2@SERVER",
                "get user redis://:hunter2@SERVER 1",
                "export memory: t redis://:hunter2@SERVER",
                "import memory: t redis://:hunter2@SERVER",
                "get redis://nobody:hunter2@SERVER t 1",
                "get redis://u:hunter2/x@SERVER t 1",
                "get rediz://:hunter2@SERVER t 1",
                "get memory: t 1 --schema=redis://:hunter2@SERVER",
                "drip tail drip::hunter2@SERVER",
                "drip tail drip://:hunter2@SERVER",
                "drip tail x -n drip+http://:hunter2@SERVER",
                "drip tail //:hunter2@SERVER",
                "size memory: t redis://SERVER?password=hunter2",
                "size memory: t redis-sentinel://SERVER?master=m&sentinelPassword=hunter2",
                "size memory: t redis-sentinel://SERVER?sentinelPassword=a&hunter2&master=m",
                "size memory: t sentinelPassword=hunter2",
                "size memory: t --password hunter2",
                "size memory: t --token=hunter2",
                "size memory: t -a hunter2",
                "get memory: user --schema=LOCK redis://:hunter2-and-so-many-more-characters-that-a-message-cuts-it-short@SERVER"
            })
    void noMistakeEchoesAPassword(String command) {
        Run run = Run.tsubu((Object[]) command.replace("SERVER", "127.0.0.1:" + REDIS.port())
                .replace("--schema=LOCK", schema)
                .split(" "));

        assertThat(run.exit()).isBetween(2, 4);
        assertThat(run.out() + run.err()).isNotEmpty().doesNotContain("hunter2", "\tat ");
    }

    @Test
    void mistakesAreNamed() throws IOException {
        Place place = Place.in(REDIS);

        Run.tsubu().ends(2, "Usage: tsubu");
        Run.tsubu("exprot").ends(2, "Did you mean export?");
        Run.tsubu("get", place, "user").ends(2, "KEY");
        Run.tsubu("get", "localhost", "user", 1).ends(2, "starts with a scheme");
        Run.tsubu("get", place, "usr", 1, schema).ends(2, "no model 'usr'; it has agent, everything, line");
        Run.tsubu("get", place, "user", "x", schema).ends(2, "key column id takes a whole number");
        Run.tsubu("get", place, "user", 1, "--schema", directory.resolve("none"))
                .ends(3, "There is no file");
        Run.tsubu("get", place, "user", 1, "--schema", file("tsubu-lock 1\nmodle user"))
                .ends(3, "line 2");
        Run.tsubu("import", place, "user", directory).ends(3, "is a directory");
        Run.tsubu("export", place, "user").ends(1, "no key that starts with '" + place.namespace() + "user:'");
        Run.tsubu("drip", "compact", directory, "--keep", "30").ends(2, "such as 30d");
    }

    @Test
    void aKeyMayLookLikeAFileOfArgumentsOrAnOption() throws IOException {
        Place place = Place.in(REDIS);
        String key = "@" + file("other");
        place.put("t:" + key, "80");
        place.put("t:-5", "80");

        Run.tsubu("get", place, "t", key).succeeds();
        Run.tsubu("get", place, "t", -5).succeeds();
    }

    @Test
    void aDeadStoreIsNeverNotFound() {
        try (TestServer dead = TestServer.redis()) {
            dead.kill();
            String uri = dead.uri() + "?timeout=300ms";

            Run.tsubu("get", uri, "t", 1).ends(4);
            Run.tsubu("export", uri, "t").ends(4, "incomplete");
            Run.piping("{\"$key\":1}", "import", uri, "t").ends(4, "Nothing was written");
        }
    }

    @Test
    void aFullDiskFailsTheExport() {
        Place place = Place.in(REDIS);
        place.put("t:1", "80");
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        OutputStream full = new OutputStream() {
            @Override
            public void write(int b) throws IOException {
                throw new IOException("No space left on device");
            }

            @Override
            public void write(byte[] bytes, int from, int length) throws IOException {
                write(0);
            }
        };

        int exit = Tsubu.run(
                List.of("export", place.uri(), "t"),
                InputStream.nullInputStream(),
                full,
                err,
                Map.of(),
                Clock.systemUTC());

        assertThat(new Run(exit, "", err.toString(UTF_8))
                        .ends(4, "No space left")
                        .err())
                .doesNotContain("Exported");
    }
}
