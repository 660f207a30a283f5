package dev.tsubu.redis.internal;

import static java.util.Objects.requireNonNull;

import dev.tsubu.spi.Deadline;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.HostAndPort;

/**
 * One connection, used by one thread at a time, though any may close it. After a {@link GaveUp} from {@link #flush} or
 * {@link #read}, another thread can repeat the call and go on.
 */
final class Connection {
    /** Firewalls forget idle connections without a word, and a write into one would end as "outcome unknown". */
    private static final long MAX_IDLE_NANOS = Duration.ofMinutes(1).toNanos();
    /** A close within this time of an answered request is like one during the next, so a look saves nothing. */
    private static final long BUSY_NANOS = Duration.ofMillis(1).toNanos();

    private final Outbox outbox = new Outbox();
    private final ReplyReader replies = new ReplyReader(this::fill);
    private final ByteBuffer probe = ByteBuffer.allocate(1);
    private volatile @Nullable Wire wire;
    private volatile boolean closed;
    private Deadline readDeadline = Deadline.after(Duration.ZERO);
    private long lastSent;
    private boolean justSent;
    private boolean readLate;

    void open(HostAndPort server, Login login, Deadline deadline) throws IOException {
        InetAddress[] addresses = resolve(server.getHost(), deadline);
        SSLContext tls = login.tls();
        for (int i = 0; ; i++) {
            Wire attempt = tls == null ? new Wire() : new TlsWire(TlsWire.engine(tls, server));
            wire = attempt;
            if (closed) {
                throw new IOException("the driver is closed");
            }
            try {
                attempt.connect(new InetSocketAddress(addresses[i], server.getPort()), deadline);
                break;
            } catch (SocketException e) {
                if (i == addresses.length - 1) {
                    throw e;
                }
                attempt.close();
            }
        }
        login.perform(this, deadline);
    }

    /** Returns whether this connection is open and fit for a write: a server that went away meanwhile has closed it. */
    boolean isUsable() {
        long idle = System.nanoTime() - lastSent;
        try {
            return wire != null
                    && idle < MAX_IDLE_NANOS
                    && !replies.hasUnreadBytes()
                    && (idle < BUSY_NANOS || wire().read(probe) == 0);
        } catch (IOException e) {
            return false;
        }
    }

    void append(Command command) throws IOException {
        outbox.append(command);
    }

    boolean needsFlush() {
        return outbox.isFull();
    }

    void flush(Deadline deadline) throws IOException {
        ByteBuffer unsent = outbox.unsent();
        while (!wire().write(unsent)) {
            wire().await(SelectionKey.OP_WRITE, deadline);
        }
        outbox.clear();
        lastSent = System.nanoTime();
        justSent = true;
        readLate = false;
    }

    /** Returns the {@linkplain ReplyReader#next next reply}. */
    @Nullable
    Object read(Deadline deadline, boolean mayResume) {
        readDeadline = deadline;
        return replies.next(mayResume);
    }

    @SuppressWarnings("EmptyCatch") // There is nothing more to do for a socket that will not close.
    void close() {
        closed = true;
        Wire open = wire;
        try {
            if (open != null) {
                open.close();
            }
        } catch (IOException e) {
        }
    }

    private int fill(byte[] buffer) throws IOException {
        if (GaveUp.isDue(readDeadline)) {
            // One look is allowed: the reply may have come while this thread waited for another server.
            if (readLate) {
                throw new GaveUp();
            }
            readLate = true;
        } else if (justSent) {
            wire().await(SelectionKey.OP_READ, readDeadline);
        }
        justSent = false;
        ByteBuffer target = ByteBuffer.wrap(buffer);
        while (wire().read(target) == 0) {
            wire().await(SelectionKey.OP_READ, readDeadline);
        }
        return target.position();
    }

    private Wire wire() {
        return requireNonNull(wire);
    }

    private static InetAddress[] resolve(String host, Deadline deadline) throws IOException {
        FutureTask<InetAddress[]> lookup = new FutureTask<>(() -> InetAddress.getAllByName(host));
        Background.start(lookup);
        try {
            return Background.await(lookup, deadline);
        } catch (ExecutionException e) {
            throw new IOException("its name does not resolve", e);
        }
    }
}
