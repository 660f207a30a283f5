package dev.tsubu.redis.client.internal;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import redis.clients.jedis.util.RedisOutputStream;

/** Encoded commands that the socket has yet to take. */
final class Outbox extends OutputStream {
    private static final int USUAL_BYTES = 2 * Pipeline.MAX_BYTES;

    private final RedisOutputStream encoder = new RedisOutputStream(this);
    private final ByteBuffer usual = ByteBuffer.allocate(USUAL_BYTES).flip();
    private ByteBuffer unsent = usual;
    private int reserved;

    /** Adds a command. Whatever {@link #unsent()} last returned must have been sent. */
    void append(Command command) throws IOException {
        reserved += command.size();
        if (reserved > unsent.capacity()) {
            unsent = ByteBuffer.allocate(reserved).put(unsent).flip();
        }
        encoder.write((byte) '*');
        encoder.writeIntCrLf(command.arguments().length);
        for (byte[] argument : command.arguments()) {
            encoder.write((byte) '$');
            encoder.writeIntCrLf(argument.length);
            encoder.write(argument);
            encoder.writeCrLf();
        }
    }

    boolean isFull() {
        return reserved >= Pipeline.MAX_BYTES;
    }

    ByteBuffer unsent() throws IOException {
        encoder.flush();
        return unsent;
    }

    void clear() {
        unsent = usual.limit(0);
        reserved = 0;
    }

    @Override
    public void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        int end = unsent.limit();
        unsent.limit(end + length).put(end, bytes, offset, length);
    }
}
