package dev.tsubu.testkit;

import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.util.ArrayList;
import java.util.List;

/** A loopback port that neither accepts nor refuses a connection, as a host behind a firewall does. */
public final class DeafServer implements AutoCloseable {
    private static final int CONNECT_MILLIS = 200;

    private final ServerSocket listener = new ServerSocket();
    private final List<Socket> backlog = new ArrayList<>();

    /** Listens, and fills the port's backlog, after which the system drops further attempts. */
    public DeafServer() throws IOException {
        listener.bind(Loopback.address(0), 1);
        try {
            while (backlog.size() < 1_000) {
                Socket socket = new Socket();
                backlog.add(socket);
                socket.connect(listener.getLocalSocketAddress(), CONNECT_MILLIS);
            }
        } catch (SocketTimeoutException full) {
            return;
        }
        close();
        throw new IOException("The backlog of a port did not fill up");
    }

    /** Returns the port on 127.0.0.1. */
    public int port() {
        return listener.getLocalPort();
    }

    /** Frees the port. */
    @Override
    public void close() throws IOException {
        for (Socket socket : backlog) {
            socket.close();
        }
        listener.close();
    }
}
