package dev.tsubu.redis.client.internal;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLEngineResult;
import javax.net.ssl.SSLEngineResult.HandshakeStatus;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLParameters;

/** A {@link Wire} under TLS, which accepts only a certificate for the host that was asked for. */
final class TlsWire extends Wire {
    /** Holds the largest record that the JDK accepts. */
    private static final int BUFFER_BYTES = 34 * 1024;

    private final SSLEngine engine;
    private final ByteBuffer nothing = ByteBuffer.allocate(0);
    private final ByteBuffer received = ByteBuffer.allocate(BUFFER_BYTES).flip();
    private final ByteBuffer decrypted = ByteBuffer.allocate(BUFFER_BYTES).flip();
    private final ByteBuffer encrypted = ByteBuffer.allocate(BUFFER_BYTES).flip();

    TlsWire(SSLEngine engine) throws IOException {
        this.engine = engine;
    }

    static SSLEngine engine(SSLContext context, String host, int port) {
        SSLEngine engine = context.createSSLEngine(host, port);
        engine.setUseClientMode(true);
        SSLParameters parameters = engine.getSSLParameters();
        parameters.setEndpointIdentificationAlgorithm("HTTPS");
        engine.setSSLParameters(parameters);
        return engine;
    }

    @Override
    void handshake(TimeLimit limit) throws IOException {
        engine.beginHandshake();
        while (engine.getHandshakeStatus() != HandshakeStatus.NOT_HANDSHAKING) {
            if (!write(nothing)) {
                await(SelectionKey.OP_WRITE, limit);
            } else if (engine.getHandshakeStatus() == HandshakeStatus.NEED_UNWRAP && !decrypt()) {
                await(SelectionKey.OP_READ, limit);
            }
        }
    }

    @Override
    int read(ByteBuffer target) throws IOException {
        while (!decrypted.hasRemaining()) {
            // After a key update, the engine reads no further until it has answered.
            if ((engine.getHandshakeStatus() == HandshakeStatus.NEED_WRAP && !write(nothing)) || !decrypt()) {
                return 0;
            }
        }
        int count = Math.min(decrypted.remaining(), target.remaining());
        target.put(decrypted.array(), decrypted.position(), count);
        decrypted.position(decrypted.position() + count);
        return count;
    }

    @Override
    boolean write(ByteBuffer source) throws IOException {
        while (super.write(encrypted)) {
            if (!source.hasRemaining() && engine.getHandshakeStatus() != HandshakeStatus.NEED_WRAP) {
                return true;
            }
            SSLEngineResult result = engine.wrap(source, encrypted.clear());
            encrypted.flip();
            follow(result);
            if (result.bytesProduced() == 0 && source.hasRemaining()) {
                throw new SSLException("the server began a new TLS handshake");
            }
        }
        return false;
    }

    /** Decrypts a record or receives more of one, and returns false if there is nothing to do but wait. */
    private boolean decrypt() throws IOException {
        SSLEngineResult result = engine.unwrap(received, decrypted.compact());
        decrypted.flip();
        follow(result);
        if (result.getStatus() != SSLEngineResult.Status.BUFFER_UNDERFLOW) {
            return true;
        }
        int count = super.read(received.compact());
        received.flip();
        return count > 0;
    }

    private void follow(SSLEngineResult result) throws IOException {
        if (result.getStatus() == SSLEngineResult.Status.CLOSED) {
            throw new EOFException("the server closed the connection");
        }
        if (result.getStatus() == SSLEngineResult.Status.BUFFER_OVERFLOW) {
            throw new SSLException("a TLS record is too large");
        }
        for (Runnable task = engine.getDelegatedTask(); task != null; task = engine.getDelegatedTask()) {
            task.run();
        }
    }
}
