package dev.tsubu.redis.client.internal;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.time.Duration;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One connection, used by one thread at a time, though any may close it. After a {@link GaveUp} from {@link #flush} or
 * {@link #read}, another thread can repeat the call and go on.
 */
final class Connection {
    /** Firewalls forget idle connections without a word, and a write into one would end as "outcome unknown". */
    private static final long MAX_IDLE_NANOS = Duration.ofMinutes(1).toNanos();
    /** A close within this time of an answered request is like one during the next, so a look saves nothing. */
    private static final long BUSY_NANOS = Duration.ofMillis(1).toNanos();

    private final LongSupplier nanoTime;
    private final Spinner spinner;
    private final Outbox outbox = new Outbox();
    private final ReplyReader replies = new ReplyReader(this::fill);
    private final ByteBuffer probe = ByteBuffer.allocate(1);
    private volatile @Nullable Wire wire;
    private volatile boolean closed;
    private TimeLimit readLimit = TimeLimit.PASSED;
    private long lastSent;
    private boolean justSent;
    private boolean readLate;
    private boolean garnet;

    Connection(LongSupplier nanoTime, Spinner spinner) {
        this.nanoTime = nanoTime;
        this.spinner = spinner;
    }

    /** Makes this the connection's socket before it connects, so that {@link #close} can end the attempt. */
    void attach(Wire attempt) throws IOException {
        Wire previous = wire;
        wire = attempt;
        if (previous != null) {
            previous.close();
        }
        if (closed) {
            throw new IOException("the client is closed");
        }
    }

    /** Returns whether this connection is open: a server that went away meanwhile has closed it. */
    boolean isOpen() {
        try {
            return wire != null && !replies.hasUnreadBytes() && (idleNanos() < BUSY_NANOS || wire().read(probe) == 0);
        } catch (IOException e) {
            return false;
        }
    }

    /** Returns whether this connection has been idle for so long that it may be dead though it looks open. */
    boolean mayBeForgotten() {
        return idleNanos() >= MAX_IDLE_NANOS;
    }

    void markAsGarnet() {
        garnet = true;
    }

    /** Returns whether the server is Garnet, which by default lets other commands run in the middle of a script. */
    boolean isGarnet() {
        return garnet;
    }

    void append(Command command) throws IOException {
        outbox.append(command);
    }

    boolean needsFlush() {
        return outbox.isFull();
    }

    void flush(TimeLimit limit) throws IOException {
        ByteBuffer unsent = outbox.unsent();
        while (!wire().write(unsent)) {
            wire().await(SelectionKey.OP_WRITE, limit);
        }
        outbox.clear();
        lastSent = nanoTime.getAsLong();
        justSent = true;
        readLate = false;
    }

    /** Returns the {@linkplain ReplyReader#next next reply}. */
    @Nullable
    Object read(TimeLimit limit, boolean mayResume) {
        readLimit = limit;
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
        ByteBuffer target = ByteBuffer.wrap(buffer);
        if (GaveUp.isDue(readLimit)) {
            // One look is allowed: the reply may have come while this thread waited for another server.
            if (readLate) {
                throw new GaveUp();
            }
            readLate = true;
        } else if (justSent && !spinner.untilReply(() -> readsInto(target))) {
            wire().await(SelectionKey.OP_READ, readLimit);
        }
        justSent = false;
        while (target.position() == 0 && wire().read(target) == 0) {
            wire().await(SelectionKey.OP_READ, readLimit);
        }
        return target.position();
    }

    private boolean readsInto(ByteBuffer target) {
        try {
            return wire().read(target) > 0;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Wire wire() {
        return requireNonNull(wire);
    }

    private long idleNanos() {
        return nanoTime.getAsLong() - lastSent;
    }
}
