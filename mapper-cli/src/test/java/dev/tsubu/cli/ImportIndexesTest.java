package dev.tsubu.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.IndexNotReadyException;
import dev.tsubu.Mapper;
import dev.tsubu.MapperListener;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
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

    @Test
    void withoutASchemaARunningApplicationNeverSeesARowThatAReadyIndexLacks() {
        Place place = Place.in(REDIS);
        place.application(mapper -> {
            Models_UserTable users = Models_UserTable.open(mapper);
            users.putAll(Models.users(1));

            Run.piping("{\"$key\":1,\"#1\":\"1@example.com\",\"#2\":\"org1\",\"#3\":1}", "import", place, "user")
                    .ends(0, "not ready: o:2:3, u:1", "rebuildIndexes()");

            assertThatThrownBy(() -> users.findByEmail("1@example.com")).isInstanceOf(IndexNotReadyException.class);
            users.rebuildIndexes();
        });
        assertIndexed(place, Models.users(2));
    }

    @Test
    void aRebuildThatEndsDuringAnImportWithoutASchemaDoesNotMarkTheIndexesReady() {
        Place place = Place.in(REDIS);
        place.put("user:0", "8101a178");
        MapperListener importBehindTheScan = new MapperListener() {
            private boolean done;

            @Override
            public void onProgress(String table, String operation, long rows) {
                if (!done) {
                    done = true;
                    Run.piping("{\"$key\":1,\"#1\":\"y\"}", "import", place, "user")
                            .succeeds();
                }
            }
        };

        try (Mapper mapper =
                Mapper.builder(place.uri()).listener(importBehindTheScan).build()) {
            Models_UserTable.open(mapper).rebuildIndexes();
        }

        assertNotReady(place);
    }

    @Test
    void aBadFileLeavesTheIndexesReady() {
        Place place = Place.in(REDIS);
        place.application(mapper -> Models_UserTable.open(mapper).putAll(Models.users(2)));

        Run.piping("{\"$key\":7}\n{", "import", place, "user").ends(3);

        assertIndexed(place, Models.users(2));
    }
}
