package dev.tsubu.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.Socket;

/** Sets up Redis servers without putting a Redis client on the class path of every driver's tests. */
final class RedisAdmin {
    private RedisAdmin() {}

    /** Sends one inline command, and returns the lines of its raw reply, each ended by a line feed. */
    static String send(TestServer server, String command) {
        try (Socket socket = Loopback.connect(server.port())) {
            socket.setSoTimeout((int) Await.PATIENCE.toMillis());
            // The PONG marks the end of a reply of any shape.
            socket.getOutputStream().write((command + "\r\nPING\r\n").getBytes(UTF_8));
            BufferedReader in = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
            StringBuilder reply = new StringBuilder();
            for (String line = in.readLine(); !"+PONG".equals(line); line = in.readLine()) {
                if (line == null || (reply.isEmpty() && line.startsWith("-"))) {
                    throw new IOException("Redis answered " + command + " with " + line);
                }
                reply.append(line).append('\n');
            }
            return reply.toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static void awaitReply(TestServer server, String command, String text) {
        Await.until(command + " says " + text, () -> send(server, command).contains(text));
    }

    static void awaitReplication(TestServer replica) {
        awaitReply(replica, "INFO replication", "master_link_status:up");
    }
}
