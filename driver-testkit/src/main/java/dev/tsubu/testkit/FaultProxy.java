package dev.tsubu.testkit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A TCP proxy between loopback ports that breaks replies, on command or at random. Thread-safe.
 *
 * <p>A {@link Fault} lets the request pass, so a write whose reply is broken has been applied. The proxy knows no protocol: a "reply" is
 * whatever one read from the server returns, on any connection.
 */
public final class FaultProxy implements AutoCloseable {
    /** What happens to a reply. */
    public enum Fault {
        /** The reply is lost, with all later ones of its connection, which stays open. */
        DROP,
        /** The reply is lost, and its connection is closed. */
        DISCONNECT,
        /** The reply, and those behind it, wait for the {@linkplain #setDelay delay}. */
        DELAY,
        /** The first half of the reply arrives, and its connection is closed. */
        CUT
    }

    private final String scheme;
    private final ServerSocket listener;
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private final Set<Socket> forgotten = ConcurrentHashMap.newKeySet();
    private final ExecutorService threads = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "tsubu-fault-proxy");
        thread.setDaemon(true);
        return thread;
    });

    private final Queue<Fault> ordered = new ArrayDeque<>();
    private Random random = new Random(0);
    private double probability;
    private long faults;
    private volatile int serverPort;
    private volatile UnaryOperator<byte[]> editor = UnaryOperator.identity();
    private volatile Duration delay = Duration.ofSeconds(1);

    FaultProxy(String scheme, int serverPort) {
        this.scheme = scheme;
        this.serverPort = serverPort;
        try {
            listener = new ServerSocket();
            listener.bind(Loopback.address(0), 1_000);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        threads.execute(this::accept);
    }

    /** Starts a proxy in front of a server. It passes everything until told otherwise. */
    public static FaultProxy to(TestServer server) {
        return new FaultProxy(server.scheme(), server.port());
    }

    /** Starts a proxy in front of any server on 127.0.0.1, with the scheme that {@link #uri()} is to have. */
    public static FaultProxy to(String scheme, int port) {
        return new FaultProxy(scheme, port);
    }

    /** Returns the proxy's port on 127.0.0.1. */
    public int port() {
        return listener.getLocalPort();
    }

    /** Returns the URI that reaches the server through this proxy, with no options. */
    public String uri() {
        return scheme + "://" + Loopback.hostAndPort(port());
    }

    /** Breaks the next reply. Several calls break as many replies, in order. */
    public synchronized void failNextReply(Fault fault) {
        ordered.add(fault);
    }

    /** From now on breaks each reply with a probability from 0 to 1, by any of the faults. */
    public synchronized void failAtRandom(long seed, double probability) {
        this.random = new Random(seed);
        this.probability = probability;
    }

    /** Sets how long {@link Fault#DELAY} holds a reply; at first, one second. */
    public void setDelay(Duration delay) {
        this.delay = delay;
    }

    /** Acts as a balancer that forgets idle connections: those that are open now pass no more requests, and stay open. */
    public void forgetConnections() {
        forgotten.addAll(sockets);
    }

    /** Closes the connections that are open now, and goes on accepting new ones. */
    public void disconnectAll() {
        sockets.forEach(this::hangUp);
    }

    /** Acts as a host name that moves: new connections reach {@code server}, and open ones stay where they are. */
    public void moveTo(TestServer server) {
        serverPort = server.port();
    }

    /** From now on replaces ASCII text in each reply, so that a real server can pass for another kind. */
    public void replaceInReplies(String text, String replacement) {
        editor = reply ->
                new String(reply, ISO_8859_1).replace(text, replacement).getBytes(ISO_8859_1);
    }

    /** Breaks no further replies. A connection that has suffered {@link Fault#DROP} stays silent. */
    public synchronized void heal() {
        ordered.clear();
        probability = 0;
    }

    /** Returns how many faults have happened. */
    public synchronized long faults() {
        return faults;
    }

    /** Closes the port and every connection. The server keeps running. */
    @Override
    public void close() {
        threads.shutdownNow();
        try {
            listener.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        disconnectAll();
    }

    private synchronized @Nullable Fault nextFault() {
        Fault fault = ordered.poll();
        if (fault == null && probability > 0 && random.nextDouble() < probability) {
            fault = Fault.values()[random.nextInt(Fault.values().length)];
        }
        if (fault != null) {
            faults++;
        }
        return fault;
    }

    private void accept() {
        while (!listener.isClosed()) {
            try {
                connect(listener.accept());
            } catch (IOException closed) {
                // The loop's condition tells whether it was the listener.
            }
        }
    }

    private void connect(Socket client) {
        Socket server = new Socket();
        sockets.add(client);
        sockets.add(server);
        try {
            server.connect(Loopback.address(serverPort));
            server.setTcpNoDelay(true);
            client.setTcpNoDelay(true);
            threads.execute(() -> relay(client, server, (from, to) -> passRequests(client, from, to)));
            threads.execute(() -> relay(server, client, this::passReplies));
        } catch (IOException | RejectedExecutionException serverDownOrProxyClosed) {
            hangUp(client);
            hangUp(server);
        }
    }

    private void relay(Socket from, Socket to, Copier copier) {
        try {
            copier.copy(from.getInputStream(), to.getOutputStream());
        } catch (IOException | InterruptedException ended) {
            // Either side may hang up at any time, and the other learns of it below.
        } finally {
            hangUp(from);
            hangUp(to);
        }
    }

    private void passRequests(Socket connection, InputStream client, OutputStream server) throws IOException {
        byte[] request = new byte[16_384];
        for (int length = client.read(request); length > 0; length = client.read(request)) {
            if (!forgotten.contains(connection)) {
                server.write(request, 0, length);
            }
        }
    }

    private void passReplies(InputStream server, OutputStream client) throws IOException, InterruptedException {
        byte[] reply = new byte[16_384];
        for (int length = server.read(reply); length > 0; length = server.read(reply)) {
            Fault fault = nextFault();
            if (fault == Fault.DELAY) {
                Thread.sleep(delay.toMillis());
            } else if (fault != null) {
                if (fault == Fault.CUT) {
                    client.write(reply, 0, length / 2);
                } else if (fault == Fault.DROP) {
                    server.transferTo(OutputStream.nullOutputStream());
                }
                return;
            }
            client.write(editor.apply(Arrays.copyOf(reply, length)));
        }
    }

    private void hangUp(Socket socket) {
        sockets.remove(socket);
        forgotten.remove(socket);
        try {
            socket.close();
        } catch (IOException alreadyBroken) {
            // It is of no further use either way.
        }
    }

    private interface Copier {
        void copy(InputStream from, OutputStream to) throws IOException, InterruptedException;
    }
}
