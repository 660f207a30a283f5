package dev.tsubu.drip.internal.http;

import com.sun.net.httpserver.HttpServer;
import dev.tsubu.drip.DripUnavailableException;
import dev.tsubu.drip.internal.spi.Backend;
import dev.tsubu.drip.internal.spi.DaemonThreads;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.ExecutorService;

/** The JDK's HTTP server with its threads, from start to stop. */
public final class HttpService {
    private static final int THREADS = 64;
    private static final int BACKLOG = 4_096;
    private static final int MAX_POLLS = 10_000;
    private static final Duration MAX_TRANSFER = Duration.ofSeconds(60);
    private static final Duration MAX_DRAIN = Duration.ofSeconds(5);

    private final HttpServer server;
    private final ExecutorService threads = DaemonThreads.pool("drip-server", THREADS);
    private final StallGuard stalls;
    private final Polls polls;
    private final RequestHandler handler;
    private boolean closed;

    HttpService(
            Backend backend, Duration timeout, InetSocketAddress at, String token, int maxPolls, Duration maxTransfer) {
        String authorization = Wire.authorization(token);
        server = listen(at);
        Answers answers = new Answers(backend, timeout);
        stalls = new StallGuard(maxTransfer);
        polls = new Polls(backend, timeout, answers, maxPolls);
        handler = new RequestHandler(authorization, answers, polls, stalls);
        server.createContext("/", handler);
        server.setExecutor(exchange -> threads.execute(() -> {
            // The task reads the headers before it calls the handler.
            stalls.begin();
            try {
                exchange.run();
            } finally {
                stalls.end();
            }
        }));
        server.start();
    }

    /** Starts serving a backend, whose calls get {@code timeout}. */
    public static HttpService start(Backend backend, Duration timeout, InetSocketAddress at, String token) {
        return new HttpService(backend, timeout, at, token, MAX_POLLS, MAX_TRANSFER);
    }

    /** Returns the port. */
    public int port() {
        return server.getAddress().getPort();
    }

    /** Stops the server. */
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        boolean interrupted = Thread.interrupted();
        try {
            handler.drain(MAX_DRAIN);
        } catch (InterruptedException e) {
            interrupted = true;
        }
        // On JDK 17 any other delay is waited out in full, even by an idle server.
        server.stop(0);
        threads.shutdown();
        polls.close();
        stalls.close();
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private static HttpServer listen(InetSocketAddress at) {
        // Headers and body leave in two packets, and the second would wait 40 ms for the client's delayed ACK.
        System.getProperties().putIfAbsent("sun.net.httpserver.nodelay", "true");
        // Beyond 200 idle connections, which woken readers leave behind, it would hang up on writers between calls.
        System.getProperties().putIfAbsent("sun.net.httpserver.maxIdleConnections", Integer.toString(2 * MAX_POLLS));
        // It forgets a connection whose client left during a poll only when this many seconds have passed.
        System.getProperties().putIfAbsent("sun.net.httpserver.maxRspTime", "3600");
        try {
            return HttpServer.create(at, BACKLOG);
        } catch (IOException e) {
            throw new DripUnavailableException("Cannot listen on " + at + ": " + e.getMessage(), e);
        }
    }
}
