package dev.tsubu.it;

import dev.tsubu.drip.Drip;
import dev.tsubu.drip.DripServer;
import dev.tsubu.testkit.RedisCluster;
import dev.tsubu.testkit.TestServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/**
 * The real stores that a test can run on. Each server starts when it is first needed, and ends with the JVM.
 *
 * <p>Give a test a {@link Site} of each with {@code @ParameterizedTest @MethodSource(Stores.ALL)}.
 */
public enum Stores {
    MEMORY,
    LIKE_MEMCACHED,
    MEMCACHED,
    REDIS,
    CLUSTER,
    DRIP,
    DRIP_HTTP,
    DRIP_REDIS;

    /** Every store here. All have compare-and-set and expiry. */
    public static final String ALL = "dev.tsubu.it.Stores#all";

    /** The stores that also have scan and indexes. */
    public static final String INDEXED = "dev.tsubu.it.Stores#indexed";

    private static final AtomicInteger SITES = new AtomicInteger();

    public static Stream<Site> all() {
        return Stream.of(values()).map(Stores::open);
    }

    public static Stream<Site> indexed() {
        return Stream.of(values())
                .filter(store -> store != LIKE_MEMCACHED && store != MEMCACHED)
                .map(Stores::open);
    }

    /** Opens an empty namespace. */
    public Site open() {
        return open(Clock.systemUTC());
    }

    /** Opens an empty namespace, whose rows expire by this clock in memory and on Drip. */
    public Site open(Clock clock) {
        return new Site(this, uri(), "site" + SITES.incrementAndGet() + "/", clock);
    }

    /** Opens a namespace at an address that {@link #uri()} gave earlier. */
    public Site open(String uri, String namespace) {
        return new Site(this, uri, namespace, Clock.systemUTC());
    }

    /** Returns the store's address, to which options can be added with {@code &}. A Drip directory is new each time. */
    public String uri() {
        return switch (this) {
            case MEMORY -> "memory:?";
            case LIKE_MEMCACHED -> "memory:?like=memcached";
            case MEMCACHED -> Memcached.SERVER.uri() + "?";
            case REDIS -> Redis.SERVER.uri() + "?";
            case CLUSTER -> Cluster.NODES.uri() + "?";
            case DRIP -> newDripDirectory();
            case DRIP_HTTP -> "drip+http://:token@127.0.0.1:" + Served.SERVER.port() + "?";
            case DRIP_REDIS -> "drip+" + Redis.SERVER.uri() + "?stream=tables";
        };
    }

    private static String newDripDirectory() {
        try {
            Path parent = Files.createDirectories(Path.of("target", "drips"));
            return "drip:" + Files.createTempDirectory(parent, "drip") + "?sync=os";
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static final class Memcached {
        static final TestServer SERVER = TestServer.memcached();
    }

    private static final class Redis {
        static final TestServer SERVER = TestServer.redis();
    }

    private static final class Cluster {
        static final RedisCluster NODES = RedisCluster.start(3, 0);
    }

    private static final class Served {
        static final DripServer SERVER = DripServer.start(
                Drip.open(newDripDirectory()), new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), "token");
    }
}
