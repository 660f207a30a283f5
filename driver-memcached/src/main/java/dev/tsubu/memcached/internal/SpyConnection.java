package dev.tsubu.memcached.internal;

import java.io.EOFException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.List;
import java.util.concurrent.LinkedBlockingQueue;
import net.spy.memcached.ConnectionFactory;
import net.spy.memcached.DefaultConnectionFactory;
import net.spy.memcached.FailureMode;
import net.spy.memcached.MemcachedConnection;
import net.spy.memcached.MemcachedNode;
import net.spy.memcached.compat.log.Logger;
import net.spy.memcached.protocol.TCPMemcachedNodeImpl;

/**
 * spymemcached's pipelined connection, held to one socket. Left alone it would reconnect, seconds later, and send the
 * requests that it still holds to whatever listens there by then.
 *
 * <p>Only {@link #wakeUp} may be called by a thread other than the one that created it.
 */
final class SpyConnection extends MemcachedConnection {
    private static final int BUFFER_BYTES = 32 << 10;

    private final Node node;
    private final ByteBuffer probe = ByteBuffer.allocate(1);
    // Has no initializer, because the superclass's constructor may set it.
    private boolean lost;

    private SpyConnection(InetSocketAddress address, Factory factory) throws IOException {
        super(BUFFER_BYTES, factory, List.of(address), List.of(), FailureMode.Cancel, factory.getOperationFactory());
        node = (Node) locator.getAll().iterator().next();
    }

    /** Starts to connect. */
    static SpyConnection open(InetSocketAddress address) throws IOException {
        return new SpyConnection(address, new Factory());
    }

    void add(Request request) {
        node.enqueue(request);
    }

    /** Sends what was added, then waits for the socket or a wake-up and reads the replies that have come. */
    void pump() throws IOException {
        if (!lost) {
            if (node.isActive() && node.hasWriteOp()) {
                // Saves the turn of the selector that would only report the socket writable.
                node.fillWriteBuffer(false);
                node.writeSome();
            }
            node.fixupOps();
            handleIO();
        }
        if (lost) {
            throw new EOFException();
        }
    }

    /**
     * Throws if the server has closed the idle socket. spymemcached would notice only after sending the next write,
     * whose outcome would then be unknown.
     */
    void checkIdleSocket() throws IOException {
        if (!node.hasReadOp() && node.lastReadDelta() > 0 && node.getChannel().read(probe) != 0) {
            throw new EOFException();
        }
    }

    void wakeUp() {
        selector.wakeup();
    }

    /** Closes the socket and abandons every request that has no reply. */
    void close(String why) {
        try {
            shutdown();
        } catch (IOException e) {
            // The socket is of no further use either way, and the callers get the first cause.
        }
        while (node.hasReadOp()) {
            ((Request) node.removeCurrentReadOp()).abandon(why);
        }
        while (node.hasWriteOp()) {
            ((Request) node.removeCurrentWriteOp()).abandon(why);
        }
    }

    @Override
    protected void queueReconnect(MemcachedNode failed) {
        lost = true;
    }

    /** The superclass starts itself as a thread in its constructor; here its owner's thread does the work. */
    @Override
    public synchronized void start() {}

    @Override
    protected Logger getLogger() {
        return SilentLogger.INSTANCE;
    }

    private static final class Factory extends DefaultConnectionFactory {
        @Override
        public MemcachedNode createMemcachedNode(SocketAddress address, SocketChannel channel, int bufferBytes) {
            return new Node(address, channel, bufferBytes, this);
        }

        @Override
        protected Logger getLogger() {
            return SilentLogger.INSTANCE;
        }
    }

    private static final class Node extends TCPMemcachedNodeImpl {
        // Each caller keeps its own deadline. The library multiplies this into nanoseconds.
        private static final long NO_TIMEOUT_MILLIS = Long.MAX_VALUE / 1_000_000;

        Node(SocketAddress address, SocketChannel channel, int bufferBytes, ConnectionFactory factory) {
            super(
                    address,
                    channel,
                    bufferBytes,
                    new LinkedBlockingQueue<>(),
                    new LinkedBlockingQueue<>(),
                    new LinkedBlockingQueue<>(),
                    0,
                    false,
                    NO_TIMEOUT_MILLIS,
                    0,
                    factory);
        }

        void enqueue(Request request) {
            writeQ.add(request);
        }

        @Override
        protected void optimize() {}

        @Override
        protected Logger getLogger() {
            return SilentLogger.INSTANCE;
        }
    }
}
