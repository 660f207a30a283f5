package dev.tsubu.drip.redis.internal;

import dev.tsubu.drip.internal.spi.ServerLocation;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.security.NoSuchAlgorithmException;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.Connection;
import redis.clients.jedis.Protocol.Command;
import redis.clients.jedis.exceptions.JedisConnectionException;

/**
 * One connection, used by one thread at a time. It is Jedis's bare {@link Connection}, because its clients resend
 * writes, outstay a timeout, and make SLF4J print to the console.
 */
final class Link {
    private final InetSocketAddress node;
    private final Settings settings;
    private final SocketChannel channel;
    private final Connection connection = new Connection(this::connect);

    Link(InetSocketAddress node, Settings settings) {
        this.node = node;
        this.settings = settings;
        try {
            channel = SocketChannel.open();
        } catch (IOException e) {
            throw new JedisConnectionException(e);
        }
    }

    InetSocketAddress node() {
        return node;
    }

    /** Connects, logs in and selects the database. */
    void open() {
        connection.connect();
        ServerLocation location = settings.location();
        if (!location.user().isEmpty()) {
            execute(new CommandArguments(Command.AUTH).add(location.user()).add(location.password()));
        } else if (!location.password().isEmpty()) {
            execute(new CommandArguments(Command.AUTH).add(location.password()));
        }
        if (settings.database() != 0) {
            connection.select(settings.database());
        }
    }

    @Nullable
    Object execute(CommandArguments command) {
        return connection.executeCommand(command);
    }

    /** Returns whether the server has hung up on this idle link. A write sent on it would end as outcome unknown. */
    boolean isStale() {
        try {
            channel.configureBlocking(false);
            boolean silent = channel.read(ByteBuffer.allocate(1)) == 0;
            channel.configureBlocking(true);
            return !silent;
        } catch (IOException e) {
            return true;
        }
    }

    boolean isUsable() {
        return channel.isConnected() && !connection.isBroken();
    }

    /** Closes the link from any thread, which ends a connect, read or write in progress. */
    void close() {
        try {
            channel.close();
        } catch (IOException alreadyBroken) {
            // It is of no further use either way.
        }
    }

    private Socket connect() {
        try {
            channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
            channel.setOption(StandardSocketOptions.SO_KEEPALIVE, true);
            channel.socket().connect(new InetSocketAddress(node.getHostString(), node.getPort()));
            return settings.tls() ? handshake() : channel.socket();
        } catch (IOException | NoSuchAlgorithmException e) {
            throw new JedisConnectionException(e);
        }
    }

    private Socket handshake() throws IOException, NoSuchAlgorithmException {
        SSLSocket socket = (SSLSocket) SSLContext.getDefault()
                .getSocketFactory()
                .createSocket(channel.socket(), node.getHostString(), node.getPort(), true);
        SSLParameters parameters = socket.getSSLParameters();
        parameters.setEndpointIdentificationAlgorithm("HTTPS");
        socket.setSSLParameters(parameters);
        socket.startHandshake();
        return socket;
    }
}
