package dev.tsubu.bench.network;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.locks.LockSupport;

/**
 * Passes bytes to a server on loopback, and holds back each chunk of its replies for the same time, as distance would.
 *
 * <p>One thread reads every socket, and another sends what is due, so that many connections cost no more wake-ups than
 * few. A chunk that waits does not delay the next one. It runs as a process, which no pause of a client's JVM stops.
 */
final class LatencyProxy {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
    private static final long FULL_SOCKET_PAUSE_NANOS = 20_000;

    private final Selector selector = Selector.open();
    private final ServerSocketChannel listener = ServerSocketChannel.open();
    private final ByteBuffer buffer = ByteBuffer.allocateDirect(64 << 10);
    /** In the order of arrival, which is also the order in which they fall due. */
    private final BlockingQueue<Chunk> held = new LinkedBlockingQueue<>();

    private final InetSocketAddress server;
    private final long delayNanos;

    /** Where the bytes that one socket receives go. */
    private record Route(SocketChannel to, boolean delayed) {}

    private record Chunk(ByteBuffer bytes, SocketChannel to, long due) {}

    private LatencyProxy(int serverPort, Duration delay) throws IOException {
        server = new InetSocketAddress(LOOPBACK, serverPort);
        delayNanos = delay.toNanos();
        listener.bind(new InetSocketAddress(LOOPBACK, 0), 1024).configureBlocking(false);
        listener.register(selector, SelectionKey.OP_ACCEPT);
    }

    /** Takes the server's port and the delay, prints its own port, and runs until its standard input closes. */
    public static void main(String[] args) throws IOException {
        LatencyProxy proxy = new LatencyProxy(Integer.parseInt(args[0]), Duration.parse(args[1]));
        new Thread(proxy::receive).start();
        new Thread(proxy::sendWhenDue).start();
        System.out.println(proxy.listener.socket().getLocalPort());
        System.in.readAllBytes();
        Runtime.getRuntime().halt(0);
    }

    private void receive() {
        try {
            while (true) {
                selector.select(this::serve);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void serve(SelectionKey ready) {
        try {
            if (ready.attachment() instanceof Route route) {
                pass((SocketChannel) ready.channel(), route);
            } else {
                SocketChannel client = listener.accept();
                SocketChannel upstream = SocketChannel.open(server);
                watch(client, new Route(upstream, false));
                watch(upstream, new Route(client, true));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void watch(SocketChannel socket, Route route) throws IOException {
        socket.setOption(StandardSocketOptions.TCP_NODELAY, true).configureBlocking(false);
        socket.register(selector, SelectionKey.OP_READ, route);
    }

    private void pass(SocketChannel from, Route route) throws IOException {
        if (!fillBuffer(from)) {
            from.close();
            route.to().close();
        } else if (route.delayed()) {
            ByteBuffer copy =
                    ByteBuffer.allocate(buffer.remaining()).put(buffer).flip();
            held.add(new Chunk(copy, route.to(), System.nanoTime() + delayNanos));
        } else {
            send(buffer, route.to());
        }
    }

    /** Returns false if the other end has hung up. */
    private boolean fillBuffer(SocketChannel from) {
        try {
            boolean open = from.read(buffer.clear()) >= 0;
            buffer.flip();
            return open;
        } catch (IOException reset) {
            return false;
        }
    }

    private void sendWhenDue() {
        try {
            while (true) {
                Chunk chunk = held.take();
                while (chunk.due() - System.nanoTime() > 0) {
                    LockSupport.parkNanos(chunk.due() - System.nanoTime());
                }
                send(chunk.bytes(), chunk.to());
            }
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    private static void send(ByteBuffer bytes, SocketChannel to) {
        try {
            while (bytes.hasRemaining()) {
                if (to.write(bytes) == 0) {
                    LockSupport.parkNanos(FULL_SOCKET_PAUSE_NANOS);
                }
            }
        } catch (IOException hungUp) {
            // Reading from that socket fails too, which closes the pair.
        }
    }
}
