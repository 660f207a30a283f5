package dev.tsubu.memcached.internal;

import dev.tsubu.MapperException;
import dev.tsubu.OutcomeUnknownException;
import dev.tsubu.StoreUnavailableException;
import dev.tsubu.UnsupportedByStoreException;
import dev.tsubu.internal.waiting.Spin;
import dev.tsubu.spi.Deadline;
import dev.tsubu.spi.Item;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ProtocolException;
import java.net.UnknownHostException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The life of one connection, on a daemon thread of its own: resolve, connect, check who answers, then carry requests
 * until it is lost or closed. Requests can be handed over at once, so no caller blocks beyond its deadline.
 */
final class Link {
    private final String label;
    private final InetSocketAddress host;
    private final Dialect dialect;
    private final Thread thread;
    private final Queue<Request> outbox = new ConcurrentLinkedQueue<>();
    private final Spin spin = new Spin();
    private final Tokens tokens = new Tokens();
    private final AtomicReference<@Nullable String> closedBecause = new AtomicReference<>();
    private volatile @Nullable Pipeline pipeline;
    private volatile boolean established;
    private volatile boolean wrongDialect;
    private volatile boolean retired;

    Link(String label, InetSocketAddress host, Dialect dialect, Deadline notBefore) {
        this.label = label;
        this.host = host;
        this.dialect = dialect;
        thread = new Thread(null, () -> run(notBefore), "tsubu " + label, 0, false);
        thread.setDaemon(true);
    }

    void start() {
        thread.start();
    }

    /** Hands requests over, or abandons them unsent if their caller could not wait for the replies. */
    void send(List<? extends Request> requests, Deadline deadline) {
        if (Thread.currentThread().isInterrupted()) {
            abandon(requests, "was not asked, because the thread is interrupted");
        } else if (deadline.hasPassed()) {
            abandon(requests, "was not asked, because the call had run out of time");
        } else {
            for (Request request : requests) {
                outbox.add(request);
            }
            wakeUp();
        }
    }

    /** Returns once each request is answered or abandoned. */
    void await(List<? extends Request> requests, Deadline deadline) {
        String problem = "did not answer in time";
        try {
            // From the last, so that a pipeline wakes its caller once.
            int last = requests.size() - 1;
            while (last >= 0 && requests.get(last).await(spin, deadline)) {
                last--;
            }
            if (last < 0) {
                return;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            problem = "had not answered when the thread was interrupted";
        }
        retired = true;
        abandon(requests, problem);
    }

    /** Sends a read, whose result {@link #awaitItems} gives. */
    Retrieval read(List<byte[]> keys, Deadline deadline) {
        // A multi-get on kumofs loses rows above 256 keys, and reports those of a dead server as absent.
        Retrieval read = new Gets(keys, dialect == Dialect.KUMOFS, tokens);
        send(List.of(read), deadline);
        return read;
    }

    /** Sends a read whose items tell their expiry, to a server that {@link MetaProbe} allows. */
    Retrieval readWithExpiry(List<byte[]> keys, boolean byServersClock, Deadline deadline) {
        Retrieval read = new MetaGets(keys, byServersClock, tokens);
        send(List.of(read), deadline);
        return read;
    }

    List<@Nullable Item> awaitItems(Retrieval read, Deadline deadline) {
        await(List.of(read), deadline);
        if (!read.isAnswered()) {
            throw failureOf(read);
        }
        if (read.error() != null) {
            throw new StoreUnavailableException(label + " answered " + read.error());
        }
        return read.items();
    }

    /** Returns the exception for a request that was abandoned. */
    MapperException failureOf(Request request) {
        String message = label + " " + request.problem();
        if (wrongDialect) {
            return new UnsupportedByStoreException(message);
        }
        return request instanceof Commands && request.mayHaveBeenSent()
                ? new OutcomeUnknownException(message)
                : new StoreUnavailableException(message);
    }

    Tokens tokens() {
        return tokens;
    }

    /** Returns whether a caller gave up on a reply. The connection may be stuck, so no new call should use it. */
    boolean isRetired() {
        return retired;
    }

    boolean isClosed() {
        return closedBecause.get() != null;
    }

    /** Returns whether the right kind of server has answered on this connection. */
    boolean wasEstablished() {
        return established;
    }

    /** Closes the connection, and abandons its requests for the first reason given. */
    void close(String why) {
        closedBecause.compareAndSet(null, why);
        wakeUp();
    }

    void awaitEnd(Deadline deadline) throws InterruptedException {
        thread.join(deadline.remainingMillis());
    }

    private void wakeUp() {
        String why = closedBecause.get();
        if (why != null) {
            for (Request request; (request = outbox.poll()) != null; ) {
                request.abandon(why);
            }
        }
        Pipeline current = pipeline;
        if (current != null) {
            current.wakeUp();
        }
    }

    private void run(Deadline notBefore) {
        try {
            LockSupport.parkNanos(notBefore.remainingNanos());
            Pipeline opened =
                    Pipeline.to(new InetSocketAddress(InetAddress.getByName(host.getHostString()), host.getPort()));
            pipeline = opened;
            opened.connect();
            greet(opened);
            while (!isClosed()) {
                opened.pump(outbox, spin);
            }
        } catch (UnknownHostException e) {
            close("has a host name that does not resolve");
        } catch (IOException | UncheckedIOException e) {
            close(established ? "closed the connection" : "refused or closed the connection");
        } finally {
            close("was cut off by an error in the driver");
            Pipeline opened = pipeline;
            if (opened != null) {
                opened.close(String.valueOf(closedBecause.get()));
            }
        }
    }

    /** Asks for the version before anything else is sent, because the wrong dialect would lose or mix up data. */
    private void greet(Pipeline opened) throws IOException {
        Command version = Command.version();
        Queue<Request> greeting = new ArrayDeque<>(List.of(Commands.of(version)));
        try {
            while (!isClosed() && !version.isAnswered()) {
                opened.pump(greeting, spin);
            }
        } catch (ProtocolException e) {
            close("does not speak the memcached text protocol, or turns clients away: it answered %.80s"
                    .formatted(e.getMessage()));
        }
        if (!isClosed()) {
            Dialect found = Dialect.ofVersion(version.reply());
            established = found == dialect;
            if (!established) {
                wrongDialect = true;
                close("is really " + found.storeName() + ": open it as " + found.scheme() + "://");
            }
        }
    }

    /** From the last, so that none starts to be sent while an earlier one is being abandoned. */
    private static void abandon(List<? extends Request> requests, String why) {
        for (int i = requests.size() - 1; i >= 0; i--) {
            requests.get(i).abandon(why);
        }
    }
}
