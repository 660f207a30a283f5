package dev.tsubu.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.drip.Drip;
import dev.tsubu.drip.DripServer;
import dev.tsubu.testkit.RedisSentinels;
import dev.tsubu.testkit.TestServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** A copy onto its own source would undo the writes that came after its read. */
class SameStoreTest extends WithStores {
    private static Place respelled(Place place, String store, String other) {
        assertThat(place.uri()).contains(store);
        return new Place(place.uri().replace(store, other), place.namespace());
    }

    private static void assertRefused(Place from, Place to) {
        from.put("t:a", "80");

        Run.piping("a", "copy", from, to, "t", "--overwrite", "--keys", "-").ends(2, "the same store and namespace");
    }

    @Test
    void oneRedisIsRecognisedUnderAnySpelling() {
        Place place = Place.in(REDIS);

        assertRefused(place, respelled(place, REDIS.uri(), REDIS.uri() + "/0"));
        assertRefused(place, respelled(place, "127.0.0.1", "localhost"));

        assertThat(place.contents()).containsOnlyKeys("t:a");
    }

    @Test
    void anotherDatabaseIsAnotherStore() {
        Place from = Place.in(REDIS);
        Place to = respelled(from, REDIS.uri(), REDIS.uri() + "/1");
        from.put("t:a", "80");

        Run.tsubu("copy", from, to, "t").succeeds();

        assertThat(to.contents()).containsOnlyKeys("t:a");
    }

    @Test
    void aMasterIsRecognisedBehindSentinel() {
        try (RedisSentinels sentinel = RedisSentinels.start()) {
            Place place = Place.in(sentinel.master());

            assertRefused(place, respelled(place, sentinel.master().uri() + "?", sentinel.uri() + "&"));
        }
    }

    @Test
    void memcachedIsRecognisedBehindAProxyAndInAList() {
        try (TestServer proxy = TestServer.twemproxy(MEMCACHED);
                TestServer other = TestServer.memcached()) {
            Place place = Place.in(MEMCACHED);

            assertRefused(place, respelled(place, MEMCACHED.uri(), proxy.uri()));
            assertRefused(place, respelled(place, MEMCACHED.uri(), MEMCACHED.uri() + ",127.0.0.1:" + other.port()));
            Run.piping("a", "copy", place, respelled(place, MEMCACHED.uri(), other.uri()), "t", "--keys", "-")
                    .succeeds();
        }
    }

    @Test
    void aDripOnRedisIsRecognisedBehindItsServer() {
        String uri = "drip+" + REDIS.uri() + "?stream=same";
        try (Drip drip = Drip.open(uri + "&timeout=60s");
                DripServer server =
                        DripServer.start(drip, new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), "t0ken")) {
            Place place = Place.in(uri);

            assertRefused(place, respelled(place, uri + "&", "drip+http://:t0ken@127.0.0.1:" + server.port() + "?"));
        }
    }

    @Test
    void aDirectoryIsRecognisedUnderAnyPath() throws IOException {
        Path data = Files.createDirectory(directory.resolve("data"));
        Path link = Files.createSymbolicLink(directory.resolve("link"), data);
        Place place = Place.in(data);

        assertRefused(place, respelled(place, data.toString(), link.toString()));
        assertRefused(place, respelled(place, data.toString(), "//" + data + "/../data/"));
    }
}
