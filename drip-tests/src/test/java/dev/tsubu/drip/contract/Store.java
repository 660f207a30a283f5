package dev.tsubu.drip.contract;

import dev.tsubu.drip.Drip;
import dev.tsubu.drip.DripServer;
import dev.tsubu.testkit.RedisCluster;
import dev.tsubu.testkit.TestServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Deque;
import java.util.stream.Stream;

/** The backends under contract. */
enum Store {
    FILE,
    HTTP,
    REDIS,
    REDIS_CLUSTER;

    // Started on first use and shared by all tests. The testkit ends them with the JVM.
    private static final class Standalone {
        static final TestServer SERVER = TestServer.redis();
    }

    private static final class Cluster {
        static final RedisCluster SERVERS = RedisCluster.start(3, 0);
    }

    /** Returns those whose name matches the property {@code tsubu.dripStores}, which the build sets; without it, all. */
    static Stream<Store> chosen() {
        return Stream.of(values()).filter(store -> store.name().matches(System.getProperty("tsubu.dripStores", ".*")));
    }

    /** Opens the stream that a directory stands for, and pushes what must be closed. */
    Drip open(Path directory, Deque<AutoCloseable> resources) {
        String stream = "?timeout=60s&stream=" + directory.getParent().getFileName() + "/" + directory.getFileName();
        Drip drip = Drip.open(
                switch (this) {
                    case FILE -> "drip:" + directory;
                    case HTTP -> {
                        InetSocketAddress anyPort = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
                        // The syncs are the same under a server, so FILE alone waits for them.
                        Drip served = Drip.open("drip:" + directory + "?sync=os");
                        resources.push(served);
                        DripServer server = DripServer.start(served, anyPort, "token");
                        resources.push(server);
                        yield "drip+http://:token@127.0.0.1:" + server.port() + "?timeout=60s";
                    }
                    case REDIS -> "drip+" + Standalone.SERVER.uri() + stream;
                    case REDIS_CLUSTER -> "drip+" + Cluster.SERVERS.uri() + stream;
                });
        resources.push(drip);
        return drip;
    }
}
