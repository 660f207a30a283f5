package dev.tsubu.it.packaging;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.drip.Bundle;
import dev.tsubu.drip.Drip;
import dev.tsubu.drip.NewEntry;
import dev.tsubu.it.Folder;
import dev.tsubu.it.Stores;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The programs under {@code resources/upgrade}, built once with the last release and once with the working tree. */
@Tag("slow")
class UpgradeTest {
    private static final Path CHECKOUT = Path.of("..").toAbsolutePath().normalize();

    private static final String ROWS = """
            Invoice[shop=a:b 粒, number=7, role=ADMIN, at=1970-01-01T00:00:01.000000002Z, total=1.50, \
            addresses=[Address[city=Kyoto, street=null]], tags=[tea], rates={JPY=0.5}, version=random]
            nickname null
            """;
    private static final String INDEXES = """
            org0 [10, 8, 6, 0]
            org1 [7, 5, 9, 11, 4]
            Optional[Member[id=4, email=moved@x, org=org1, score=-1]] Optional.empty
            11 members, [Session[token=t, member=4]]
            duplicate refused
            """;
    private static final String ENTRIES_AND_TUPLES = """
            created [orders, order:42]
            paid [orders, order:42]
            [[job, 10], [job, 3]]
            """;

    @TempDir
    static Path temp;

    private static Build released;
    private static Build current;

    @BeforeAll
    static void build() throws IOException {
        List<String> classPath = List.of(System.getProperty("java.class.path").split(File.pathSeparator, -1));
        Stream<String> libraries =
                classPath.stream().filter(entry -> !Path.of(entry).startsWith(CHECKOUT));
        String repository =
                new Folder(CHECKOUT).succeed("scripts/build-release").out().strip();
        try (Stream<Path> files = Files.walk(Path.of(repository))) {
            Stream<String> jars = files.map(Path::toString).filter(file -> file.endsWith(".jar"));
            // Only the release may write the lock. Under CI=true, the working tree fails unless it finds it current.
            released = Build.compile("released", Stream.concat(jars, libraries), "false");
        }
        current = Build.compile("current", classPath.stream(), "true");
    }

    @Test
    void workingTreeOpensWhatTheReleaseStored() {
        String[] uris = {
            uri(Stores.MEMCACHED, "stored/"),
            uri(Stores.REDIS, "stored/"),
            uri(Stores.CLUSTER, "stored/"),
            "drip:" + temp.resolve("drip"),
            Stores.DRIP_REDIS.uri() + "-upgrade&timeout=60s"
        };
        String expected = ROWS + (ROWS + INDEXES).repeat(2) + (ROWS + INDEXES + ENTRIES_AND_TUPLES).repeat(2);
        released.run("Stored write", uris);
        String stored = released.run("Stored read", uris);
        assertThat(stored.replaceAll("version=\\d+", "version=random")).isEqualTo(expected);

        assertThat(current.run("Stored read", uris)).isEqualTo(stored);
    }

    @Test
    void workingTreeWritesThroughTheServerOfTheRelease() {
        String uri = "drip:" + temp.resolve("served");

        assertThat(released.run(
                        "Host",
                        uri,
                        Folder.JAVA,
                        "-Dfile.encoding=UTF-8",
                        "-cp",
                        current.classPath(),
                        "Stored",
                        "write"))
                .isEmpty();

        assertThat(released.run("Stored read", uri)).endsWith(INDEXES + ENTRIES_AND_TUPLES);
    }

    @Test
    void releaseRefusesADirectoryWithBundlesAndOpensItsBackup() {
        String uri = "drip:" + temp.resolve("bundles");
        String copy = "drip:" + temp.resolve("copy");
        current.run("Stored write", uri);
        try (Drip drip = Drip.open(uri);
                Drip target = Drip.open(copy)) {
            drip.writeBundle(Bundle.of(List.of(), List.of(NewEntry.of(new byte[1]), NewEntry.of(new byte[1]))));
            drip.backupTo(target);
        }

        assertThat(released.run("Host", uri)).contains("has format version 2");
        assertThat(released.run("Stored read", copy)).endsWith(INDEXES + ENTRIES_AND_TUPLES);
    }

    @ParameterizedTest
    @EnumSource(names = {"REDIS", "CLUSTER"})
    void bothWriteOneIndexedTableWithNoLostUpdateAndNoDuplicate(Stores store) {
        String uri = uri(store, "race/");

        CompletableFuture<String> older = CompletableFuture.supplyAsync(() -> released.run("Racer", uri, "0"));
        int[] newCounts = numbers(current.run("Racer", uri, "1"));
        int[] oldCounts = numbers(older.join());

        assertThat(List.of(oldCounts[0], newCounts[0]))
                .as("points of each side")
                .allMatch(points -> points > 100);
        assertThat(oldCounts[1] + newCounts[1])
                .as("registrations of 60 addresses")
                .isEqualTo(60);
        String expected =
                "points %d\nnewcomers 60\nrows 63\nfound by email 63\n".formatted(oldCounts[0] + newCounts[0]);
        assertThat(released.run("Racer", uri)).isEqualTo(expected);
        assertThat(current.run("Racer", uri)).isEqualTo(expected);
    }

    private static String uri(Stores store, String namespace) {
        return store.uri() + "&timeout=60s&namespace=upgrade/" + namespace;
    }

    private static int[] numbers(String text) {
        return Stream.of(text.split(" ", -1)).mapToInt(Integer::parseInt).toArray();
    }

    private record Build(Folder folder, String classPath) {
        static Build compile(String name, Stream<String> entries, String ci) throws IOException {
            String classPath = Stream.concat(Stream.of(name), entries).collect(joining(File.pathSeparator));
            Folder folder = new Folder(temp, Map.of("CI", ci));
            Files.createDirectory(temp.resolve(name));
            Stream<String> javac = Stream.of(
                    Folder.JAVA + "c",
                    "-encoding",
                    "UTF-8",
                    "-cp",
                    classPath,
                    "-d",
                    name,
                    "-processor",
                    "dev.tsubu.processor.TsubuProcessor");
            try (Stream<Path> sources =
                    Files.list(Path.of("src/test/resources/upgrade").toAbsolutePath())) {
                folder.succeed(Stream.concat(javac, sources.map(Path::toString)).toArray(String[]::new));
            }
            return new Build(folder, classPath);
        }

        String run(String program, String... arguments) {
            Stream<String> java = Stream.of(
                    Folder.JAVA,
                    "-Dfile.encoding=UTF-8",
                    "-Dstdout.encoding=UTF-8",
                    "-XX:TieredStopAtLevel=1",
                    "-cp",
                    classPath);
            return folder.succeed(Stream.of(java, Stream.of(program.split(" ", -1)), Stream.of(arguments))
                            .flatMap(words -> words)
                            .toArray(String[]::new))
                    .out();
        }
    }
}
