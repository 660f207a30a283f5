package dev.tsubu.redis.client.internal;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;

/**
 * A socket that never blocks, except in {@link #await}. Unlike a blocking one, it is not closed by an interrupt, and a
 * write to it can be given up.
 */
class Wire implements Closeable {
    /** The JDK copies all that it is offered to native memory, however little the socket then takes. */
    private static final int MAX_WRITE_BYTES = 128 * 1024;

    private final SocketChannel channel;
    private final Selector selector;
    private final SelectionKey key;

    Wire() throws IOException {
        selector = Selector.open();
        try {
            channel = SocketChannel.open();
        } catch (IOException e) {
            selector.close();
            throw e;
        }
        key = channel.configureBlocking(false).register(selector, 0);
    }

    void connect(InetSocketAddress address, TimeLimit limit) throws IOException {
        channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
        channel.setOption(StandardSocketOptions.SO_KEEPALIVE, true);
        channel.connect(address);
        while (!channel.finishConnect()) {
            await(SelectionKey.OP_CONNECT, limit);
        }
    }

    /** Does what must follow {@link #connect} before the first byte, which for plain TCP is nothing. */
    void handshake(TimeLimit limit) throws IOException {}

    /** Reads what has arrived, and returns its size, which may be 0. */
    int read(ByteBuffer target) throws IOException {
        int count = channel.read(target);
        if (count < 0) {
            throw new EOFException("the server closed the connection");
        }
        return count;
    }

    /** Writes what the socket takes, and returns whether that was all. */
    boolean write(ByteBuffer source) throws IOException {
        int end = source.limit();
        boolean full = false;
        while (!full && source.hasRemaining()) {
            channel.write(source.limit(Math.min(end, source.position() + MAX_WRITE_BYTES)));
            full = source.hasRemaining();
            source.limit(end);
        }
        return !full;
    }

    /** Waits until an operation of {@link SelectionKey} is worth trying, or throws {@link GaveUp}. */
    final void await(int operation, TimeLimit limit) throws IOException {
        if (GaveUp.isDue(limit)) {
            throw new GaveUp();
        }
        key.interestOps(operation);
        // Never 0, which would mean for ever.
        selector.select(ready -> {}, limit.remainingNanos() / 1_000_000 + 1);
    }

    /** May be called by any thread, and ends a wait. */
    @Override
    public final void close() throws IOException {
        try (channel) {
            selector.close();
        }
    }
}
