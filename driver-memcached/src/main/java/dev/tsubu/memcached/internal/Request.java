package dev.tsubu.memcached.internal;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.tsubu.spi.Deadline;
import java.io.IOException;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.concurrent.CountDownLatch;
import net.spy.memcached.compat.log.Logger;
import net.spy.memcached.ops.OperationCallback;
import net.spy.memcached.ops.OperationState;
import net.spy.memcached.ops.OperationStatus;
import net.spy.memcached.protocol.BaseOperationImpl;
import org.jspecify.annotations.Nullable;

/**
 * An operation for spymemcached's connection, which ends either answered or abandoned.
 *
 * <p>The library's own operations will not do: an error reply makes them drop the connection under all other callers,
 * they pass over lines that are no reply to them, and they cannot read the cas ids of several keys at once.
 */
abstract class Request extends BaseOperationImpl implements OperationCallback {
    // A key of 4 KiB and the numbers after it.
    private static final int LONGEST_LINE = 5000;

    private final CountDownLatch ended = new CountDownLatch(1);
    private byte[] line = new byte[64];
    private int lineLength;
    private boolean answered;
    private @Nullable String problem;

    Request(ByteBuffer bytes) {
        setCallback(this);
        setBuffer(bytes);
    }

    /** Takes in one line of the reply, without its CR LF. */
    abstract void readLine(byte[] text, int length) throws IOException;

    /** Takes in some of a block of data, if one is due, and returns whether it was. */
    boolean readData(ByteBuffer in) {
        return false;
    }

    /** Ends this request with the reply that was read. */
    final synchronized void answer() throws IOException {
        boolean early = getState() == OperationState.WRITING;
        answered = problem == null;
        transitionState(OperationState.COMPLETE);
        if (early) {
            throw new ProtocolException("The rest of a request that was turned down cannot be sent");
        }
    }

    /** Ends this request unless it has ended. If it has not been sent by now, it never will be. */
    final synchronized void abandon(String why) {
        if (!answered && problem == null) {
            problem = why;
            cancel();
        }
    }

    /** Abandons this request, and returns what to throw so that the connection is dropped. */
    final IOException outOfStep() {
        abandon("gave a reply that does not fit the request");
        return new ProtocolException("Out of step");
    }

    /** Returns whether the request ended before the deadline. */
    final boolean await(Deadline deadline) throws InterruptedException {
        return ended.getCount() == 0 || ended.await(deadline.remainingNanos(), NANOSECONDS);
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
    public final void readFromBuffer(ByteBuffer in) throws IOException {
        while (in.hasRemaining() && getState() != OperationState.COMPLETE) {
            if (!readData(in) && fillLine(in)) {
                int length = lineLength - 1;
                lineLength = 0;
                if (length < 0 || line[length] != '\r') {
                    throw outOfStep();
                }
                readLine(line, length);
            }
        }
    }

    private boolean fillLine(ByteBuffer in) throws IOException {
        while (in.hasRemaining()) {
            byte next = in.get();
            if (next == '\n') {
                return true;
            }
            if (lineLength == LONGEST_LINE) {
                throw outOfStep();
            }
            if (lineLength == line.length) {
                line = Arrays.copyOf(line, 2 * lineLength);
            }
            line[lineLength++] = next;
        }
        return false;
    }

    @Override
    public final void complete() {
        ended.countDown();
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
