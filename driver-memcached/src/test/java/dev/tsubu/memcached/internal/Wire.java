package dev.tsubu.memcached.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;

/** The plainest client: what a server on loopback says, without the driver. */
final class Wire {
    static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

    private Wire() {}

    /** Sends one command on a fresh connection, and returns all that the server answers. */
    static String ask(int port, String command) throws IOException {
        return new String(exchange(port, (command + "\r\n").getBytes(UTF_8)), UTF_8);
    }

    /** Like {@link #ask}, for text whose characters stand for bytes and which has its own line ends. */
    static String replay(int port, String request) throws IOException {
        return new String(exchange(port, request.getBytes(ISO_8859_1)), ISO_8859_1);
    }

    private static byte[] exchange(int port, byte[] request) throws IOException {
        try (Socket socket = new Socket(LOOPBACK, port)) {
            socket.setSoTimeout(30_000);
            socket.getOutputStream().write(request);
            socket.shutdownOutput();
            return socket.getInputStream().readAllBytes();
        }
    }
}
