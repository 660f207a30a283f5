package dev.tsubu.memcached.internal;

import static java.nio.channels.SelectionKey.OP_CONNECT;
import static java.nio.channels.SelectionKey.OP_READ;
import static java.nio.channels.SelectionKey.OP_WRITE;

import dev.tsubu.internal.waiting.Spin;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.ProtocolException;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.Queue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import net.spy.memcached.DefaultConnectionFactory;
import net.spy.memcached.compat.log.Logger;
import net.spy.memcached.protocol.TCPMemcachedNodeImpl;

/**
 * The requests on one socket. spymemcached's node queues them, drops those that were abandoned and packs the rest into
 * writes. The library's own loop is left out: it reconnects, and sends the requests that it still holds to whatever
 * listens there by then. It also makes several more system calls for each round trip.
 *
 * <p>Only {@link #wakeUp} may be called by a thread other than the one that created the pipeline.
 */
final class Pipeline extends TCPMemcachedNodeImpl {
    private static final int BUFFER_BYTES = 32 << 10;
    // Each caller keeps its own deadline. The library multiplies this into nanoseconds.
    private static final long NO_TIMEOUT_MILLIS = Long.MAX_VALUE / 1_000_000;
    // Callers that all wait for one write's replies leave the server idle while they work, and idle while it works.
    private static final int REPLIES_BETWEEN_WRITES = 8;

    private final Selector selector;
    // True if the thread will look for new requests before it next sleeps.
    private final AtomicBoolean awake = new AtomicBoolean();
    private final Replies replies = new Replies(BUFFER_BYTES);
    private boolean hasAnswered;

    private Pipeline(InetSocketAddress address, SocketChannel channel) throws IOException {
        super(
                address,
                channel,
                BUFFER_BYTES,
                new LinkedBlockingQueue<>(),
                new LinkedBlockingQueue<>(),
                new LinkedBlockingQueue<>(),
                0,
                false,
                NO_TIMEOUT_MILLIS,
                0,
                new DefaultConnectionFactory());
        selector = Selector.open();
    }

    /** Returns a pipeline that has yet to {@link #connect}, and that must be closed. */
    static Pipeline to(InetSocketAddress address) throws IOException {
        SocketChannel channel = SocketChannel.open();
        try {
            return new Pipeline(address, channel);
        } catch (IOException | RuntimeException | Error e) {
            channel.close();
            throw e;
        }
    }

    /** Starts to connect. */
    void connect() throws IOException {
        SocketChannel channel = getChannel();
        channel.setOption(StandardSocketOptions.TCP_NODELAY, true).configureBlocking(false);
        setSk(channel.register(selector, OP_CONNECT));
        channel.connect(getSocketAddress());
    }

    /** Takes requests from the outbox and sends them, then waits for the socket or a wake-up and reads what has come. */
    void pump(Queue<Request> outbox, Spin spin) throws IOException {
        if (getChannel().finishConnect()) {
            send(outbox);
            getSk().interestOps(hasBytesToSend() ? OP_READ | OP_WRITE : OP_READ);
        }
        ByteBuffer bytes = getRbuf().clear();
        boolean replyIsDue = hasReadOp() && !hasBytesToSend();
        boolean hasWork = replyIsDue && spin.untilReply(() -> readsInto(bytes) || !outbox.isEmpty());
        boolean readable = !hasWork && selector.select(ready -> {}) > 0 && getSk().isReadable();
        awake.set(true);
        if (bytes.position() > 0 || (readable && readsInto(bytes))) {
            receive(bytes.flip(), outbox);
        }
        awake.set(false);
    }

    /** Makes the current or the next {@link #pump} return. */
    void wakeUp() {
        if (!awake.getAndSet(true)) {
            selector.wakeup();
        }
    }

    /** Closes the socket and abandons every request that has no reply. */
    void close(String why) {
        SocketChannel channel = getChannel();
        try (channel) {
            selector.close();
        } catch (IOException e) {
            // The socket is of no further use either way, and the callers get the first cause.
        }
        while (hasReadOp()) {
            ((Request) removeCurrentReadOp()).abandon(why);
        }
        while (hasWriteOp()) {
            ((Request) removeCurrentWriteOp()).abandon(why);
        }
    }

    private void send(Queue<Request> outbox) throws IOException {
        // A write that found the idle socket closed would have an unknown outcome.
        if (!outbox.isEmpty() && isIdle() && getChannel().read(getRbuf().clear()) != 0) {
            throw new EOFException();
        }
        for (Request request; (request = outbox.poll()) != null; ) {
            writeQ.add(request);
        }
        if (hasBytesToSend()) {
            fillWriteBuffer(false);
            writeSome();
        }
    }

    private boolean readsInto(ByteBuffer bytes) {
        try {
            if (getChannel().read(bytes) < 0) {
                throw new EOFException();
            }
            return bytes.position() > 0;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void receive(ByteBuffer bytes, Queue<Request> outbox) throws IOException {
        hasAnswered = true;
        completedRead();
        replies.append(bytes);
        for (int count = 1; replies.hasRemaining(); count++) {
            Request request = (Request) getCurrentReadOp();
            if (request == null) {
                throw new ProtocolException("more than it was asked");
            }
            if (!request.read(replies)) {
                return;
            }
            removeCurrentReadOp();
            // With no reply due, what is left answers nothing, and must not be taken for a new request's reply.
            if (count % REPLIES_BETWEEN_WRITES == 0 && hasReadOp()) {
                send(outbox);
            }
        }
    }

    /** Returns whether the server has answered before, but not for a millisecond, and no reply is due. */
    private boolean isIdle() {
        return hasAnswered && !hasReadOp() && lastReadDelta() > 0;
    }

    private boolean hasBytesToSend() {
        return getBytesRemainingToWrite() > 0 || hasWriteOp();
    }

    @Override
    protected void optimize() {}

    @Override
    protected Logger getLogger() {
        return SilentLogger.INSTANCE;
    }
}
