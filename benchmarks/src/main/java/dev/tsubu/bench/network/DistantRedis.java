package dev.tsubu.bench.network;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tsubu.bench.Cores;
import dev.tsubu.bench.Jvm;
import dev.tsubu.testkit.TestServer;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/** A Redis behind a {@link LatencyProxy}, both on the servers' cores. */
final class DistantRedis implements AutoCloseable {
    // The proxy's time is the kernel's, so the optimising compiler would only take the core from it.
    private static final List<String> FLAGS = List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xms64m");

    private final TestServer server = TestServer.redis();
    private final Process proxy;
    private final int port;

    /** Starts one that is 1 ms away. */
    DistantRedis() throws IOException {
        this(Duration.ofMillis(1));
    }

    DistantRedis(Duration delay) throws IOException {
        proxy = Jvm.start(Jvm.HOME, FLAGS, LatencyProxy.class, "" + server.port(), delay.toString());
        port = Cores.apart(Integer.parseInt(proxy.inputReader(UTF_8).readLine()));
    }

    int port() {
        return port;
    }

    String uri() {
        return "redis://127.0.0.1:" + port;
    }

    @Override
    public void close() throws IOException {
        proxy.getOutputStream().close();
        proxy.onExit().join();
        server.close();
    }
}
