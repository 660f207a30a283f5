package dev.tsubu.memcached.internal;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.tsubu.internal.waiting.Spin;
import dev.tsubu.spi.Deadline;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.util.concurrent.CountDownLatch;
import net.spy.memcached.compat.log.Logger;
import net.spy.memcached.ops.OperationCallback;
import net.spy.memcached.ops.OperationState;
import net.spy.memcached.ops.OperationStatus;
import net.spy.memcached.protocol.BaseOperationImpl;
import org.jspecify.annotations.Nullable;

/**
 * One or more commands as an operation for spymemcached's node. It ends either answered or abandoned.
 *
 * <p>The library's own operations will not do: an error reply makes them drop the connection under all other callers,
 * they pass over lines that are no reply to them, and they cannot read the cas ids of several keys at once.
 */
abstract class Request extends BaseOperationImpl implements OperationCallback {
    private final CountDownLatch ended = new CountDownLatch(1);
    private boolean answered;
    private @Nullable String problem;

    Request(ByteBuffer bytes) {
        setCallback(this);
        setBuffer(bytes);
    }

    /**
     * Takes in as much of the reply as has come, and returns whether that was all of it. The request cannot be abandoned
     * meanwhile.
     *
     * @throws ProtocolException if the reply does not fit
     */
    abstract boolean parse(Replies in) throws ProtocolException;

    /** Reads as {@link #parse} does, and ends this request after its whole reply. If it throws, drop the connection. */
    final boolean read(Replies in) throws ProtocolException {
        boolean early;
        try {
            synchronized (this) {
                if (!parse(in)) {
                    return false;
                }
                answered = problem == null;
                early = getState() == OperationState.WRITING;
            }
        } catch (ProtocolException e) {
            abandon("gave a reply that does not fit the request");
            throw e;
        }
        // Outside the monitor, or the caller would wake only to wait for that.
        ended.countDown();
        if (early) {
            throw new ProtocolException("The rest of a request that was turned down cannot be sent");
        }
        return true;
    }

    /** Ends this request unless it has ended. If it has not been sent by now, it never will be. */
    final synchronized void abandon(String why) {
        if (!answered && problem == null) {
            problem = why;
            cancel();
        }
    }

    final boolean hasEnded() {
        return ended.getCount() == 0;
    }

    /** Returns whether the request ended before the deadline. */
    final boolean await(Spin spin, Deadline deadline) throws InterruptedException {
        spin.untilWoken(this::hasEnded);
        return hasEnded() || ended.await(deadline.remainingNanos(), NANOSECONDS);
    }

    final synchronized boolean isAnswered() {
        return answered;
    }

    /** Returns why the request was abandoned, worded to follow the server's name, or null if it was not. */
    final synchronized @Nullable String problem() {
        return problem;
    }

    final boolean mayHaveBeenSent() {
        return getState() != OperationState.WRITE_QUEUED;
    }

    @Override
    public final void complete() {
        ended.countDown();
    }

    /** Only the library's own loop would call this. */
    @Override
    public final void readFromBuffer(ByteBuffer in) {
        throw new UnsupportedOperationException();
    }

    @Override
    public final void receivedStatus(OperationStatus status) {}

    @Override
    public final void initialize() {}

    @Override
    public final byte[] getErrorMsg() {
        return new byte[0];
    }

    @Override
    protected final Logger getLogger() {
        return SilentLogger.INSTANCE;
    }
}
