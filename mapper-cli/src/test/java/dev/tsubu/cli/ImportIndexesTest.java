package dev.tsubu.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.Mapper;
import dev.tsubu.MapperListener;
import dev.tsubu.cli.console.Console;
import dev.tsubu.cli.console.Secrets;
import dev.tsubu.cli.store.IndexGuard;
import dev.tsubu.cli.store.RawStore;
import dev.tsubu.spi.StoreUri;
import dev.tsubu.testkit.TestServer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ImportIndexesTest extends WithStores {
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void withASchemaTheIndexesFollow(boolean onRedis) {
        Place from = Place.in(REDIS);
        Place to = onRedis ? Place.in(REDIS) : Place.in(directory.resolve("drip"));
        from.application(mapper -> Models_UserTable.open(mapper).putAll(Models.users(300)));
        to.application(mapper -> Models_UserTable.open(mapper).put(new Models.User(1, "old", "gone", 1)));

        Run.piping(Run.tsubu("export", from, "user").out(), "import", to, "user", schema)
                .succeeds();

        assertIndexed(to, Models.users(300));
        assertThat(to.contents().keySet()).noneMatch(key -> key.endsWith(":old"));
    }

    @Test
    void anAbsentColumnIsIndexedUnderWhatItReadsAs() {
        Place place = Place.in(REDIS);
        String lines = "{\"id\":1,\"email\":\"a\"}\n{\"id\":2,\"email\":\"b\",\"age\":-1}";

        Run.piping(lines, "import", place, "user", schema).succeeds();

        assertIndexed(place, List.of(new Models.User(1, "a", "none", 0), new Models.User(2, "b", "none", -1)));
    }

    @Test
    void aDuplicateOfAUniqueValueIsRefusedByLineAndStopsNoOtherRow() {
        Place place = Place.in(REDIS);
        String lines = "{\"id\":1,\"email\":\"a\"}\n{\"id\":2,\"email\":\"a\"}\n{\"id\":3,\"email\":\"c\",\"age\":1}";

        Run.piping(lines, "import", place, "user", schema)
                .ends(
                        5,
                        "line 2, column email: it is unique, and the row with the key 1 has",
                        "2 rows written, 1 refused");

        assertIndexed(place, List.of(new Models.User(1, "a", "none", 0), new Models.User(3, "c", "none", 1)));
    }

    @Test
    void aLockThatLacksAReadyIndexWritesNothing() throws IOException {
        Place place = Place.in(REDIS);
        place.application(mapper -> Models_UserTable.open(mapper).putAll(Models.users(1)));
        Path stale = file(Files.readString(Models.lock(directory)).replace("  unique #1\n", ""));

        Run.piping("{\"id\":5,\"email\":\"a\"}", "import", place, "user", "--schema", stale)
                .ends(3, "u:1 as ready", "Nothing was written");

        assertIndexed(place, Models.users(1));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void withoutASchemaAnIndexedTableIsRefused(boolean onRedis) {
        Place place = onRedis ? Place.in(REDIS) : Place.in(directory.resolve("drip"));
        place.application(mapper -> Models_UserTable.open(mapper).putAll(Models.users(1)));
        String duplicate = "{\"$key\":1,\"#1\":\"0@example.com\"}";

        Run.piping(duplicate, "import", place, "user").ends(3, "(o:2:3, u:1)", "--schema", "Nothing was written");
        Run.piping(duplicate, "import", place, "user", "--check").ends(3, "--schema");

        assertIndexed(place, Models.users(1));
    }

    @Test
    void anIndexThatStartsWhileTheLinesAreCheckedIsNoticed() {
        Place place = Place.in(REDIS);
        InputStream startsTheIndexes =
                new ByteArrayInputStream("{\"$key\":1,\"#1\":\"0@example.com\"}".getBytes(UTF_8)) {
                    @Override
                    public synchronized int read(byte[] bytes, int from, int length) {
                        place.application(
                                mapper -> Models_UserTable.open(mapper).putAll(Models.users(1)));
                        return super.read(bytes, from, length);
                    }
                };

        Run.run(startsTheIndexes, Map.of(), new SkippingClock(), "import", place, "user")
                .ends(3, "--schema");

        assertIndexed(place, Models.users(1));
    }

    @Test
    void aRebuildThatEndsWhileRowsAreWrittenPastTheIndexesDoesNotMarkThemReady() {
        // On a server that other tests fill, the scan has more pages, and the rebuild may notice the row there and
        // throw.
        try (TestServer own = TestServer.redis();
                RawStore store = RawStore.open(StoreUri.parse(own.uri() + "?timeout=60s"), quietConsole())) {
            Place place = new Place(own.uri() + "?timeout=60s", "");
            place.put("user:0", "8101a178");
            MapperListener writesBehindTheScan = new MapperListener() {
                @Override
                public void onProgress(String table, String operation, long rows) {
                    new IndexGuard(store.table("user", null)).suspend(ids -> {});
                    place.put("user:1", "8101a179");
                }
            };

            try (Mapper mapper =
                    Mapper.builder(place.uri()).listener(writesBehindTheScan).build()) {
                Models_UserTable.open(mapper).rebuildIndexes();
            }

            assertNotReady(place);
        }
    }

    private static Console quietConsole() {
        return new Console(
                InputStream.nullInputStream(),
                OutputStream.nullOutputStream(),
                new PrintWriter(Writer.nullWriter()),
                Map.of(),
                new SkippingClock(),
                new Secrets(List.of()));
    }

    @Test
    void aBadFileLeavesTheIndexesReady() {
        Place place = Place.in(REDIS);
        place.application(mapper -> Models_UserTable.open(mapper).putAll(Models.users(2)));

        Run.piping("{\"$key\":7}\n{", "import", place, "user", schema).ends(3, "line 2");

        assertIndexed(place, Models.users(2));
    }
}
