package dev.tsubu.it.perl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.Mapper;
import dev.tsubu.testkit.TestServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HexFormat;
import java.util.List;
import net.spy.memcached.CachedData;
import net.spy.memcached.ConnectionFactoryBuilder;
import net.spy.memcached.MemcachedClient;
import net.spy.memcached.transcoders.Transcoder;

/** A real memcached, and another client's view of its keys, flags and bytes. */
final class RawMemcached implements AutoCloseable {
    private static final Transcoder<CachedData> AS_IS = new Transcoder<>() {
        @Override
        public boolean asyncDecode(CachedData data) {
            return false;
        }

        @Override
        public CachedData encode(CachedData data) {
            return data;
        }

        @Override
        public CachedData decode(CachedData data) {
            return data;
        }

        @Override
        public int getMaxSize() {
            return CachedData.MAX_SIZE;
        }
    };

    private final TestServer server = TestServer.memcached();
    private final MemcachedClient client;

    RawMemcached() throws IOException {
        client = new MemcachedClient(
                new ConnectionFactoryBuilder().setOpTimeout(60_000).build(),
                List.of(new InetSocketAddress(InetAddress.getLoopbackAddress(), server.port())));
    }

    String uri() {
        return server.uri();
    }

    Mapper open(String format, String namespace) {
        return Mapper.builder(server.uri() + "?timeout=30s&format=" + format)
                .namespace(namespace)
                .build();
    }

    void set(String key, int flags, byte[] value) throws Exception {
        assertThat(client.set(key, 0, new CachedData(flags, value, CachedData.MAX_SIZE), AS_IS)
                        .get())
                .isTrue();
    }

    /** Stores hex digits, which spaces may group, with flags 0. */
    void set(String key, String hex) throws Exception {
        set(key, 0, bytes(hex));
    }

    CachedData get(String key) {
        return client.get(key, AS_IS);
    }

    void assertHolds(String key, String hex) {
        assertThat(get(key).getData()).asHexString().isEqualToIgnoringCase(hex.replace(" ", ""));
        assertThat(get(key).getFlags()).isZero();
    }

    void clear() throws Exception {
        assertThat(client.flush().get()).isTrue();
    }

    static byte[] bytes(String hex) {
        return HexFormat.of().parseHex(hex.replace(" ", ""));
    }

    @Override
    public void close() {
        client.shutdown();
        server.close();
    }
}
