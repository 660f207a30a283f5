package dev.tsubu.testkit;

import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;

/** Addresses for test servers. */
final class Loopback {
    static final String HOST = "127.0.0.1";
    /** How far above its own port a Redis Cluster node listens for the others. */
    static final int BUS_OFFSET = 10_000;

    // The UDP port of the same number is held until the JVM ends. That keeps every JVM from being given the port
    // again, also while its server is down.
    private static final Set<DatagramSocket> RESERVATIONS = ConcurrentHashMap.newKeySet();

    private Loopback() {}

    /** Returns a port below those of outgoing connections, which could take it while its server is down. */
    static int freePort() {
        for (int tries = 0; tries < 1_000; tries++) {
            int port = ThreadLocalRandom.current().nextInt(12_000, 12_000 + BUS_OFFSET);
            if (isFree(port) && isFree(port + BUS_OFFSET) && reserve(port)) {
                return port;
            }
        }
        throw new IllegalStateException("Found no free port on " + HOST);
    }

    @SuppressWarnings("AddressSelection") // The servers bind this one address, whichever the JVM prefers.
    static InetSocketAddress address(int port) {
        return new InetSocketAddress(HOST, port);
    }

    static Socket connect(int port) throws IOException {
        return new Socket(address(port).getAddress(), port);
    }

    static boolean listens(int port) {
        try {
            connect(port).close();
            return true;
        } catch (IOException refused) {
            return false;
        }
    }

    static String hostAndPort(int port) {
        return HOST + ":" + port;
    }

    private static boolean reserve(int port) {
        try {
            return RESERVATIONS.add(new DatagramSocket(address(port)));
        } catch (SocketException taken) {
            return false;
        }
    }

    private static boolean isFree(int port) {
        try (ServerSocket socket = new ServerSocket()) {
            socket.bind(address(port));
            return true;
        } catch (IOException taken) {
            return false;
        }
    }
}
