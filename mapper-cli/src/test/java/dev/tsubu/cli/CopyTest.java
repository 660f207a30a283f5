package dev.tsubu.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.internal.row.Placeholder;
import dev.tsubu.testkit.RedisCluster;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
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

        Run.tsubu("copy", from, to, "t", "--overwrite").succeeds();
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

    @Test
    void rowsCopiedPastTheTargetsReadyIndexesLeaveThemNotReady() {
        Place from = Place.in(REDIS);
        Place to = filled(Place.in(REDIS), 1);
        from.put("user:7", "8101a178");

        Run.tsubu("copy", from, to, "user").ends(0, "not ready");

        assertNotReady(to);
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
                Map.of());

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
