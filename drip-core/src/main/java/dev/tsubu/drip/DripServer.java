package dev.tsubu.drip;

import dev.tsubu.drip.internal.http.HttpService;
import java.net.InetSocketAddress;

/**
 * Serves a {@link Drip} over HTTP, to clients that open {@code drip+http://:token@host:port}. Thread-safe.
 *
 * <p>It keeps no state for a reader, so clients carry on after a restart. Whoever has the token may read, write and
 * compact. It speaks plain HTTP: beyond loopback, put TLS in front.
 *
 * <p>A call that runs out of heap is answered, and its {@link OutOfMemoryError} is passed to the
 * {@linkplain Thread.UncaughtExceptionHandler handler of uncaught exceptions}.
 *
 * <p>The JDK reads the settings of its HTTP server once, when the first one is made. Unless they are set,
 * {@link #start} sets the system properties {@code sun.net.httpserver.nodelay=true},
 * {@code sun.net.httpserver.maxIdleConnections=20000} and {@code sun.net.httpserver.maxRspTime=3600}. A program that
 * makes another {@code com.sun.net.httpserver} server earlier must set them itself, or each call takes 40 ms more,
 * writes can end as outcome unknown, and readers that left are never forgotten.
 */
public final class DripServer implements AutoCloseable {
    private final HttpService service;

    private DripServer(HttpService service) {
        this.service = service;
    }

    /**
     * Starts a server, which keeps the JVM alive until it is closed.
     *
     * @param at where to listen; port 0 takes a free one
     * @param token what every request must present: visible ASCII characters, at least one
     * @throws IllegalArgumentException if the token is malformed
     * @throws DripUnavailableException if it cannot listen there
     */
    public static DripServer start(Drip drip, InetSocketAddress at, String token) {
        return new DripServer(HttpService.start(drip.backend(), drip.callTimeout(), at, token));
    }

    /** Returns the port on which it listens. */
    public int port() {
        return service.port();
    }

    /**
     * Fails blocked reads, gives calls in progress up to 5 seconds to end, and frees the port. It leaves the
     * {@link Drip} open. Closing twice does nothing.
     */
    @Override
    public void close() {
        service.close();
    }
}
