package dev.tsubu.redis.client.internal;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;

/** Connects sockets to one server. It looks the host up each time, and first tries what worked last. Thread-safe. */
final class Dialer {
    /** An address that drops packets may hold up the next one for this long at most. */
    private static final long MAX_TURN_NANOS = Duration.ofSeconds(1).toNanos();

    private final Address server;
    private final Transport transport;
    private volatile @Nullable InetSocketAddress lastAddress;
    private volatile @Nullable String lastName;

    Dialer(Address server, Transport transport) {
        this.server = server;
        this.transport = transport;
    }

    /** Gives the connection a socket that is connected, and under TLS verified. */
    void dial(Connection connection, TimeLimit limit) throws IOException {
        List<InetSocketAddress> addresses = startingWith(lastAddress, resolve(limit));
        for (int i = 0; ; i++) {
            int untried = addresses.size() - i;
            try {
                dial(connection, addresses.get(i), untried, limit);
                lastAddress = addresses.get(i);
                return;
            } catch (SocketException | GaveUp e) {
                if (untried == 1 || GaveUp.isDue(limit)) {
                    throw e;
                }
            }
        }
    }

    private void dial(Connection connection, InetSocketAddress address, int untried, TimeLimit limit)
            throws IOException {
        SSLContext tls = transport.tls();
        SSLHandshakeException firstRefusal = null;
        for (String name : startingWith(lastName, certifiableNames())) {
            Wire wire = tls == null ? new Wire() : new TlsWire(TlsWire.engine(tls, name, server.port()));
            connection.attach(wire);
            wire.connect(address, untried == 1 ? limit : shareOf(limit, untried));
            try {
                wire.handshake(limit);
                lastName = name;
                return;
            } catch (SSLHandshakeException e) {
                firstRefusal = firstRefusal == null ? e : firstRefusal;
            }
        }
        throw requireNonNull(firstRefusal);
    }

    /** Clusters and sentinels announce IP addresses, while certificates mostly hold just the name that users know. */
    private List<String> certifiableNames() {
        List<String> names = new ArrayList<>(List.of(server.host()));
        if (server.isNumeric()) {
            names.addAll(transport.hostNames());
        }
        return names;
    }

    private List<InetSocketAddress> resolve(TimeLimit limit) throws IOException {
        FutureTask<List<InetSocketAddress>> lookup =
                new FutureTask<>(() -> transport.network().resolver().resolve(server.host(), server.port()));
        Background.start(lookup);
        try {
            return Background.await(lookup, limit);
        } catch (ExecutionException e) {
            throw new IOException("its name does not resolve", e);
        }
    }

    private static TimeLimit shareOf(TimeLimit limit, int untried) {
        return TimeLimit.after(Duration.ofNanos(Math.min(limit.remainingNanos() / untried, MAX_TURN_NANOS)));
    }

    /** Returns the candidates, with the favourite moved to the front if it is among them. */
    static <T> List<T> startingWith(@Nullable T favourite, List<T> candidates) {
        List<T> ordered = new ArrayList<>(candidates);
        if (favourite != null && ordered.remove(favourite)) {
            ordered.add(0, favourite);
        }
        return ordered;
    }
}
