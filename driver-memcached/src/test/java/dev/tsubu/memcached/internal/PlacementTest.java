package dev.tsubu.memcached.internal;

import static dev.tsubu.memcached.internal.Client.bytes;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.spi.StoreUri;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.channels.SocketChannel;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.spy.memcached.DefaultConnectionFactory;
import net.spy.memcached.DefaultHashAlgorithm;
import net.spy.memcached.KetamaNodeLocator;
import net.spy.memcached.MemcachedNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class PlacementTest {
    private static final List<String> KEYS = IntStream.range(0, 1000)
            .mapToObj(i -> (i % 2 == 1 ? "u:" : "u:粒") + i)
            .toList();

    static Stream<Arguments> recordedFromPerl() throws IOException {
        return Transcript.resourceLines("perl-placement.txt").stream()
                .filter(line -> !line.startsWith("#"))
                .map(line -> Arguments.of((Object[]) line.split(" ", 2)));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("recordedFromPerl")
    void perlHashesPlaceKeysAsPerlDid(String text, String servers) {
        StoreUri uri = StoreUri.parse(text);
        String namespace = uri.options().getOrDefault("namespace", "");
        Placement placement = Placement.of(uri.options().get("hash"), uri.hosts(11211), namespace);

        assertThat(KEYS.stream()
                        .map(key -> "" + placement.serverOf(bytes(namespace + key)))
                        .collect(joining()))
                .isEqualTo(servers);
    }

    @Test
    void ketamaPlacesKeysAsSpymemcachedDoes() throws IOException {
        List<InetSocketAddress> hosts = hosts("127.0.0.1:11211,127.0.0.1:11212,127.0.0.2:11211");
        try (SocketChannel neverConnected = SocketChannel.open()) {
            List<MemcachedNode> nodes = hosts.stream()
                    .map(host -> new InetSocketAddress(host.getHostString(), host.getPort()))
                    .map(address -> new DefaultConnectionFactory().createMemcachedNode(address, neverConnected, 16))
                    .toList();
            KetamaNodeLocator locator = new KetamaNodeLocator(nodes, DefaultHashAlgorithm.KETAMA_HASH);
            Placement placement = Placement.of("ketama", hosts, "app/");

            assertThat(KEYS)
                    .allSatisfy(key -> assertThat(nodes.get(placement.serverOf(bytes("app/" + key))))
                            .isSameAs(locator.getPrimary("app/" + key)));
        }
    }

    @Test
    void ketamaMovesKeysOnlyToAnAddedServer() {
        Placement before = Placement.of("ketama", hosts("a,b,c"), "");
        Placement after = Placement.of("ketama", hosts("a,b,c,d"), "");

        assertThat(KEYS.stream()
                        .map(Client::bytes)
                        .filter(key -> before.serverOf(key) != after.serverOf(key))
                        .map(after::serverOf))
                .hasSizeBetween(150, 350)
                .containsOnly(3);
    }

    private static List<InetSocketAddress> hosts(String hosts) {
        return StoreUri.parse("memcached://" + hosts).hosts(11211);
    }
}
