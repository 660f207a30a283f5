package dev.tsubu.bench.network;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;

/** Passes bytes to a server on loopback, and holds back each of its replies for the same time, as distance would. */
final class LatencyProxy implements AutoCloseable {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

    private final ServerSocket listener = new ServerSocket(0, 128, LOOPBACK);
    private final ExecutorService relays = Executors.newCachedThreadPool();
    /** One thread, so that replies stay in order. A reply that waits here does not delay the next one. */
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();

    private final long delayNanos;

    LatencyProxy(int serverPort, Duration delay) throws IOException {
        delayNanos = delay.toNanos();
        start(() -> {
            while (true) {
                connect(listener.accept(), new Socket(LOOPBACK, serverPort));
            }
        });
    }

    int port() {
        return listener.getLocalPort();
    }

    /** Takes no more connections. Each open one ends when its client or the server hangs up. */
    @Override
    public void close() throws IOException {
        listener.close();
        relays.shutdown();
        timer.shutdownNow();
    }

    private void connect(Socket client, Socket server) throws IOException {
        client.setTcpNoDelay(true);
        server.setTcpNoDelay(true);
        start(() -> {
            try (server) {
                return client.getInputStream().transferTo(server.getOutputStream());
            }
        });
        start(() -> {
            try (client) {
                InputStream replies = server.getInputStream();
                byte[] buffer = new byte[16_384];
                for (int length = replies.read(buffer); length > 0; length = replies.read(buffer)) {
                    sendLater(Arrays.copyOf(buffer, length), client);
                }
                return true;
            }
        });
    }

    @SuppressWarnings("FutureReturnValueIgnored") // It fails only if the client has hung up.
    private void sendLater(byte[] reply, Socket client) {
        timer.schedule(
                () -> {
                    client.getOutputStream().write(reply);
                    return true;
                },
                delayNanos,
                NANOSECONDS);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A relay ends by failing on its closed socket.
    private void start(Callable<?> relay) {
        relays.submit(relay);
    }
}
