package dev.tsubu.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.IndexNotReadyException;
import dev.tsubu.Mapper;
import dev.tsubu.internal.row.Placeholder;
import dev.tsubu.testkit.RedisCluster;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CopyTest extends WithStores {
    private Place filled(Place place, int users) {
        place.application(mapper -> {
            Models_UserTable.open(mapper).putAll(Models.users(users));
            Models_LoginTable.open(mapper).put(new Models.Login("a b", 7));
        });
        return place;
    }

    @ParameterizedTest
    @ValueSource(strings = {"redis to drip", "drip to redis", "within a drip", "redis to cluster"})
    void keepsBytesExpiryAndIndexesAcrossNamespaces(String route) {
        Path drip = directory.resolve("drip");
        try (RedisCluster cluster = route.endsWith("cluster") ? RedisCluster.start(3, 0) : null) {
            // More members in one set than one read of it takes.
            List<Models.User> users = Models.users(route.equals("redis to drip") ? 1100 : 20);
            Place from = filled(route.startsWith("redis") ? Place.in(REDIS) : Place.in(drip), users.size());
            Place to = cluster != null
                    ? Place.in(cluster.uri())
                    : route.endsWith("drip") ? Place.in(drip) : Place.in(REDIS);
            Map<String, String> contents = from.contents();
            from.put("user:9999", Placeholder.create(), Function.identity());

            Run.tsubu("copy", from, to, "user", "login").ends(0, "Copied 'login': 1 row written");

            assertThat(to.contents()).isEqualTo(contents);
            Duration original = from.lifetimes().get("login:a%20b");
            assertThat(to.lifetimes().get("login:a%20b")).isBetween(original.minusMinutes(2), original.plusSeconds(4));
            assertIndexed(to, users);
        }
    }

    @Test
    void theRemindersThatRemoveTheEntriesOfExpiredRowsComeAlong() {
        Place from = Place.in(REDIS);
        Place to = Place.in(REDIS);
        from.application(mapper -> Models_TicketTable.open(mapper).put(new Models.Ticket(1, "a")));

        Run.tsubu("copy", from, to, "ticket").succeeds();

        assertThat(to.members("ticket#due:u:1")).hasSize(1).isEqualTo(from.members("ticket#due:u:1"));
    }

    @Test
    void refusesIndexesThatTheTargetCannotHoldBeforeWritingAnyTable() {
        Place from = filled(Place.in(REDIS), 2);
        Place to = Place.in(MEMCACHED);

        Run.tsubu("copy", from, to, "login", "user")
                .ends(3, "memcached cannot hold the indexes of 'user' (o:2:3, u:1)", "Nothing was written");
        assertThat(to.get("login:a%20b")).isNull();

        Run.tsubu("copy", from, to, "user", "--without-indexes").succeeds();
        assertThat(to.get("user:1")).isNotNull().isEqualTo(from.get("user:1"));
    }

    @Test
    void refusesRowsThatTheTargetCannotHoldByKey() {
        Place from = Place.in(REDIS);
        Place to = Place.in(MEMCACHED).with("maxRowBytes=4");
        from.put("t:small", "80");
        from.put("t:large", "8101a3616263");

        Run.tsubu("copy", from, to, "t").ends(3, "t:large: the row has 6 bytes, and the limit on memcached is 4");

        assertThat(to.get("t:small")).isNull();
    }

    @Test
    void refusesFlagsThatTheTargetCannotHold() throws IOException {
        Place from = Place.in(MEMCACHED);
        from.put("t:a", new byte[] {1}, put -> put.withFlags(2));

        Run.tsubu("copy", from, Place.in(REDIS), "t", "--keys", file("a")).ends(3, "t:a", "FLAGS");
    }

    @Test
    void replacesRowsOnlyIfToldTo() {
        Place from = Place.in(REDIS);
        Place to = Place.in(REDIS);
        from.put("t:a", "810101");
        to.put("t:a", "810102");

        Run.tsubu("copy", from, to, "t").ends(3, "--overwrite", "Nothing was written");
        assertThat(to.get("t:a")).isEqualTo("810102");

        Run.tsubu("copy", from, to, "t", "--overwrite").ends(0, "1 replaced a stored row");
        assertThat(to.get("t:a")).isEqualTo("810101");
        Run.tsubu("copy", to, to, "t", "--overwrite").ends(2, "the same store and namespace");
    }

    @Test
    void aTargetWithRowsOfItsOwnIsLeftNotReady() {
        Place from = filled(Place.in(REDIS), 2);
        Place to = Place.in(REDIS);
        to.put("user:7", "8101a178");

        Run.tsubu("copy", from, to, "user").ends(5, "rows of its own", "rebuildIndexes()");

        assertNotReady(to);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void rowsJoinAnIndexedTableOnlyThroughItsIndexes(boolean sourceHasIndexes) {
        Place from = Place.in(REDIS);
        Place to = filled(Place.in(REDIS), 1);
        Models.User newcomer = new Models.User(7, "x", "none", 3);
        if (sourceHasIndexes) {
            from.application(mapper -> Models_UserTable.open(mapper).put(newcomer));
        } else {
            from.put("user:7", "8201a1780303");
        }

        Run.tsubu("copy", from, to, "user").ends(3, "--schema", "Nothing was written");
        assertIndexed(to, Models.users(1));

        Run.tsubu("copy", from, to, "user", schema).succeeds();
        assertIndexed(to, List.of(Models.users(1).get(0), newcomer));
    }

    @Test
    void anEarlierCopyIsBroughtUpToDateWithItsIndexes() {
        Place from = filled(Place.in(REDIS), 3);
        Place to = filled(Place.in(REDIS), 2);

        Run.tsubu("copy", from, to, "user", "--overwrite").ends(0, "3 rows written (2 replaced stored rows)");

        assertIndexed(to, Models.users(3));
    }

    @Test
    void anIndexThatIsRebuiltWhileRowsAreWrittenPastItIsTakenOutOfUseAgain() {
        Place place = Place.in(REDIS);
        Place from = Place.in(REDIS);
        from.put("user:1", Models_UserTable.SCHEMA.encode(Models.users(2).get(1)), Function.identity());
        Clock clock = new SkippingClock();
        try (Mapper mapper = Mapper.builder(place.uri()).clock(clock).build()) {
            Models_UserTable users = Models_UserTable.open(mapper);
            users.putAll(Models.users(1));
            users.dropIndex("email");
            users.dropIndex("org");
            ByteArrayOutputStream rebuildsBeforeTheFirstRow = new ByteArrayOutputStream() {
                private boolean done;

                @Override
                public void flush() {
                    if (!done && toString(UTF_8).contains("Waiting")) {
                        done = true;
                        users.rebuildIndexes();
                    }
                }
            };

            int exit = Tsubu.run(
                    List.of("copy", from.uri(), place.uri(), "user"),
                    InputStream.nullInputStream(),
                    OutputStream.nullOutputStream(),
                    rebuildsBeforeTheFirstRow,
                    Map.of(),
                    clock);

            new Run(exit, "", rebuildsBeforeTheFirstRow.toString(UTF_8))
                    .ends(5, "not ready: o:2:3, u:1", "rebuildIndexes()");
            assertThatThrownBy(() -> users.findByEmail("1@example.com")).isInstanceOf(IndexNotReadyException.class);
            users.rebuildIndexes();
        }
        assertIndexed(place, Models.users(2));
    }

    @Test
    void aWriteBetweenTheRowsAndTheEntriesLeavesTheIndexesNotReady() {
        Place from = filled(Place.in(REDIS), 2);
        Place to = Place.in(REDIS);
        ByteArrayOutputStream writesOnceTheRowsAreCopied = new ByteArrayOutputStream() {
            @Override
            public void flush() {
                if (toString(UTF_8).contains("Copying its indexes")) {
                    reset();
                    from.application(
                            mapper -> Models_UserTable.open(mapper).put(new Models.User(0, "new", "moved", 0)));
                }
            }
        };

        int exit = Tsubu.run(
                List.of("copy", from.uri(), to.uri(), "user"),
                InputStream.nullInputStream(),
                OutputStream.nullOutputStream(),
                writesOnceTheRowsAreCopied,
                Map.of(),
                new SkippingClock());

        assertThat(exit).isEqualTo(5);
        assertNotReady(to);
        to.application(mapper -> Models_UserTable.open(mapper).rebuildIndexes());
        assertIndexed(to, Models.users(2));
    }

    @Test
    void convertsPerlsRowsWithASchema() throws IOException {
        Place perl = Place.in(MEMCACHED).with("format=data-model");
        Place to = Place.in(REDIS);
        Models.Note note = new Models.Note("50%", "粒");
        perl.application(mapper -> Models_NoteTable.open(mapper).put(note));

        Run.tsubu("copy", perl, to, "note", "--keys", file("50%")).ends(2, "give --schema");
        Run.tsubu("copy", perl, to, "note", "--keys", file("50%"), schema).succeeds();

        to.application(
                mapper -> assertThat(Models_NoteTable.open(mapper).scan()).containsExactly(note));
    }
}
