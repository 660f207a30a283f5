package dev.tsubu.memcached.internal;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import dev.tsubu.spi.Write;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;

/** A request whose reply is one line: a write, or {@code version}. */
final class Command extends Request {
    /** How a kumofs gateway without {@code -E} turns down an expiry. */
    static final String KUMOFS_REFUSAL = "CLIENT_ERROR supported";

    private static final byte[] CRLF = {'\r', '\n'};
    private static final byte[] NIL = {(byte) 0xc0};

    private final Verb verb;
    private String reply = "";

    enum Verb {
        SET("set ", "STORED"),
        ADD("add ", "STORED", "NOT_STORED"),
        CAS("cas ", "STORED", "EXISTS", "NOT_FOUND"),
        DELETE("delete ", "DELETED", "NOT_FOUND"),
        INCR("incr ", "NOT_FOUND"),
        DECR("decr ", "NOT_FOUND"),
        VERSION("version", "VERSION ");

        private final String word;

        @SuppressWarnings("ImmutableEnumChecker") // Made by List.of.
        private final List<String> replies;

        Verb(String word, String... replies) {
            this.word = word;
            this.replies = List.of(replies);
        }
    }

    private Command(Verb verb, byte[]... parts) {
        super(join(verb.word.getBytes(US_ASCII), parts));
        this.verb = verb;
    }

    static Command version() {
        return new Command(Verb.VERSION, CRLF);
    }

    static Command increment(byte[] key, long delta) {
        return new Command(delta < 0 ? Verb.DECR : Verb.INCR, key, (" " + Math.abs(delta)).getBytes(US_ASCII), CRLF);
    }

    /** Returns the command for a write. The cas id is 0 unless the write follows a read. */
    static Command of(Write write, byte[] key, long casId, Dialect dialect) {
        byte[] value = write.value();
        // kumofs has no add, but a cas with the id 0 stores only under a key that was never used.
        boolean conditional = write.expected() != null || (write.onlyIfAbsent() && dialect == Dialect.KUMOFS);
        if (value == null && !conditional) {
            return new Command(Verb.DELETE, key, CRLF);
        }
        // The text protocol has no conditional delete, but a cas can store a value that has already expired.
        byte[] data = value == null ? NIL : value;
        long expiry = value == null ? Expiry.PAST : expiryOf(write);
        String numbers = " " + Integer.toUnsignedLong(write.flags()) + " " + expiry + " " + data.length
                + (conditional ? " " + Long.toUnsignedString(casId) : "");
        Verb verb = conditional ? Verb.CAS : write.onlyIfAbsent() ? Verb.ADD : Verb.SET;
        return new Command(verb, key, numbers.getBytes(US_ASCII), CRLF, data, CRLF);
    }

    private static long expiryOf(Write write) {
        long now = System.currentTimeMillis();
        return write.keepsExpiry()
                ? Expiry.fieldUntil(
                        requireNonNull(requireNonNull(write.expected()).expiresAt()), now)
                : Expiry.field(write.ttlMillis(), now);
    }

    Verb verb() {
        return verb;
    }

    /** Returns the reply, once the command has been answered. */
    String reply() {
        return reply;
    }

    boolean succeeded() {
        return (verb == Verb.INCR || verb == Verb.DECR)
                ? reply.matches("\\d{1,19}")
                : reply.startsWith(verb.replies.get(0));
    }

    /** Returns whether the reply is a result and not an error. */
    boolean hasResult() {
        return succeeded() || verb.replies.contains(reply);
    }

    @Override
    void readLine(byte[] text, int length) throws IOException {
        reply = new String(text, 0, length, US_ASCII);
        if (!hasResult() && !reply.startsWith("SERVER_ERROR") && !reply.equals(KUMOFS_REFUSAL)) {
            // After ERROR or CLIENT_ERROR the server takes the value for commands, and answers those too.
            throw outOfStep();
        }
        answer();
    }

    private static ByteBuffer join(byte[] word, byte[]... parts) {
        int size = word.length;
        for (byte[] part : parts) {
            size += part.length;
        }
        ByteBuffer bytes = ByteBuffer.allocate(size).put(word);
        for (byte[] part : parts) {
            bytes.put(part);
        }
        return bytes.flip();
    }
}
