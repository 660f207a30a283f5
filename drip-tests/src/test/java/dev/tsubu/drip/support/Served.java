package dev.tsubu.drip.support;

import dev.tsubu.drip.Drip;
import dev.tsubu.drip.DripServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;

/** A file log behind a server on loopback, which can be restarted on its port. */
public final class Served implements AutoCloseable {
    public static final String TOKEN = "s3cret";

    private final Drip local;
    private final int port;
    private DripServer server;

    public Served(Path directory) {
        local = Drip.open("drip:" + directory + "?sync=os");
        server = DripServer.start(local, loopback(0), TOKEN);
        port = server.port();
    }

    public static InetSocketAddress loopback(int port) {
        return new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
    }

    public static Drip client(int port) {
        return Drip.open("drip+http://:" + TOKEN + "@127.0.0.1:" + port + "?timeout=60s");
    }

    public Drip local() {
        return local;
    }

    public int port() {
        return port;
    }

    public void stop() {
        server.close();
    }

    public void start() {
        server = DripServer.start(local, loopback(port), TOKEN);
    }

    @Override
    public void close() {
        stop();
        local.close();
    }
}
