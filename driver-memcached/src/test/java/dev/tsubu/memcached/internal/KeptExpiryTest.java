package dev.tsubu.memcached.internal;

import static dev.tsubu.memcached.internal.Client.bytes;
import static dev.tsubu.memcached.internal.Client.patient;
import static dev.tsubu.memcached.internal.Client.put;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tsubu.spi.Item;
import dev.tsubu.testkit.TestServer;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Reads that tell an expiry, and writes that keep it. */
class KeptExpiryTest {
    @AutoClose
    private static final TestServer SERVER = TestServer.memcached();

    @AutoClose
    private final Client client = Client.open(SERVER.uri());

    @Test
    void readTellsValueFlagsAndExpiryOfEachKey() {
        String longKey = "粒".repeat(100);
        Instant before = Instant.now();
        client.write(put(longKey, "a\r\nEN\r\n").withFlags(-1).expiringIn(Duration.ofHours(1)));
        client.write(put("lasting", "b"));

        List<Item> items = read(client, longKey, "absent", "lasting");

        assertThat(items.get(0).value()).isEqualTo(bytes("a\r\nEN\r\n"));
        assertThat(items.get(0).flags()).isEqualTo(-1);
        assertThat(items.get(0).expiresAt())
                .isBetween(before.plusSeconds(3595), Instant.now().plusSeconds(3605));
        assertThat(items.get(1)).isNull();
        assertThat(items.get(2).expiresAt()).isEqualTo(Instant.MAX);
    }

    @ParameterizedTest
    @ValueSource(strings = {"PT1H", "P40D"})
    void manyUpdatesLeaveTheExpiryWhereItWas(Duration ttl) throws IOException {
        long start = serverTime();
        // Half way between two minutes.
        long end = (start + ttl.toSeconds()) / 60 * 60 + 30;
        Wire.ask(SERVER.port(), "set busy 0 " + end + " 1\r\n0");

        for (int i = 0; i < 200; i++) {
            Item read = read(client, "busy").get(0);
            assertThat(client.write(put("busy", "" + i).ifUnchanged(read).keepingExpiry()))
                    .isTrue();
        }

        long left = Long.parseLong(Wire.ask(SERVER.port(), "mg busy t").replaceAll("[^-\\d]", ""));
        long now = serverTime();
        // Each tick of either clock that falls within an update can move the end by a second.
        assertThat(now + left).isCloseTo(end, within(2 + now - start));
    }

    @Test
    void distantExpiryIsToldByTheServersClock() throws IOException {
        try (FakeServer otherClock = new FakeServer("memcached") {
                    @Override
                    String reply(List<String> words, String data) {
                        return switch (words.get(0)) {
                            case "version" -> "VERSION 1.6.18\r\n";
                            case "stats" -> "STAT uptime 5\r\nSTAT time 1900000000\r\nSTAT time_in_listen 0\r\nEND\r\n";
                            default -> "VA 1 c1 f0 t3000000 k" + words.get(1) + "\r\nv\r\n";
                        };
                    }
                };
                Client skewed = Client.open(otherClock.uri())) {
            assertThat(read(skewed, "a").get(0).expiresAt()).isEqualTo(Instant.ofEpochSecond(1_903_000_000));
        }
    }

    @Test
    void twemproxyTellsNoExpiryAndItsProbeDisturbsNoWrite() throws Exception {
        try (TestServer proxy = TestServer.twemproxy(SERVER);
                Client proxied = Client.open(proxy.uri())) {
            Threads.inParallel(8, thread -> {
                for (int i = 0; i < 20; i++) {
                    proxied.store("t" + thread, "" + i);
                    Item read = read(proxied, "t" + thread).get(0);
                    assertThat(read.value()).isEqualTo(bytes("" + i));
                    assertThat(read.expiresAt()).isNull();
                }
            });
        }
    }

    private static long serverTime() throws IOException {
        return Long.parseLong(Wire.ask(SERVER.port(), "stats").replaceAll("(?s).*STAT time (\\d+).*", "$1"));
    }

    private static List<Item> read(Client from, String... keys) {
        return from.driver().getAllWithExpiry(Stream.of(keys).map(Client::bytes).toList(), patient());
    }
}
