package dev.tsubu.memcached.internal;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import dev.tsubu.LimitExceededException;
import dev.tsubu.MapperException;
import dev.tsubu.OutcomeUnknownException;
import dev.tsubu.StoreUnavailableException;
import dev.tsubu.UnsupportedByStoreException;
import dev.tsubu.spi.Write;
import dev.tsubu.spi.WriteResult;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A command whose reply is one line: a write, or {@code version}. */
final class Command {
    /** How a kumofs gateway without {@code -E} turns down an expiry. */
    private static final String KUMOFS_REFUSAL = "CLIENT_ERROR supported";

    private static final byte[] CRLF = {'\r', '\n'};
    private static final byte[] NIL = {(byte) 0xc0};

    private final Verb verb;
    private final byte[][] parts;
    private @Nullable String reply;

    enum Verb {
        SET("set ", "STORED"),
        ADD("add ", "STORED", "NOT_STORED"),
        CAS("cas ", "STORED", "EXISTS", "NOT_FOUND"),
        DELETE("delete ", "DELETED", "NOT_FOUND"),
        INCR("incr ", "NOT_FOUND"),
        DECR("decr ", "NOT_FOUND"),
        VERSION("version", "VERSION ");

        @SuppressWarnings("ImmutableEnumChecker") // Never changed.
        private final byte[] word;

        @SuppressWarnings("ImmutableEnumChecker") // Made by List.of.
        private final List<String> replies;

        Verb(String word, String... replies) {
            this.word = word.getBytes(US_ASCII);
            this.replies = List.of(replies);
        }
    }

    private Command(Verb verb, byte[]... parts) {
        this.verb = verb;
        this.parts = parts;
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

    int size() {
        int size = verb.word.length;
        for (byte[] part : parts) {
            size += part.length;
        }
        return size;
    }

    void writeTo(ByteBuffer bytes) {
        bytes.put(verb.word);
        for (byte[] part : parts) {
            bytes.put(part);
        }
    }

    /**
     * Returns whether the connection is still in step after this reply. After {@code ERROR} or {@code CLIENT_ERROR} the
     * server takes the value for commands, and answers those too.
     */
    boolean fits(String line) {
        return isResult(line) || line.startsWith("SERVER_ERROR") || line.equals(KUMOFS_REFUSAL);
    }

    void answer(String line) {
        reply = line;
    }

    boolean isAnswered() {
        return reply != null;
    }

    /** Returns the reply, once the command has been answered. */
    String reply() {
        return requireNonNull(reply);
    }

    boolean succeeded() {
        return isSuccess(reply());
    }

    /** Returns whether the reply is a result and not an error. */
    boolean hasResult() {
        return isResult(reply());
    }

    /** Returns what the reply means for a write. {@code server} is the server's name for messages. */
    WriteResult result(String server) {
        return hasResult() ? WriteResult.of(succeeded()) : WriteResult.failed(error(server));
    }

    private MapperException error(String server) {
        String line = reply();
        String message = server + " answered " + line;
        if (line.equals(KUMOFS_REFUSAL)) {
            return new UnsupportedByStoreException(
                    server + " takes no expiry; expiry=true needs a gateway that was started with -E");
        }
        // twemproxy could not reach its backend. After any other error of its own, the write may have got through.
        if (line.equals("SERVER_ERROR Connection refused")) {
            return new StoreUnavailableException(message);
        }
        boolean tooLarge = line.equals("SERVER_ERROR object too large for cache");
        if (!tooLarge && !line.equals("SERVER_ERROR out of memory storing object")) {
            return new OutcomeUnknownException(message);
        }
        String advised = tooLarge ? message + " (set maxRowBytes 1 KiB below its -I)" : message;
        if (verb == Verb.SET) {
            return new OutcomeUnknownException(advised + ", and has removed the value that the key had");
        }
        return tooLarge ? new LimitExceededException(advised) : new StoreUnavailableException(advised);
    }

    private boolean isResult(String line) {
        return isSuccess(line) || verb.replies.contains(line);
    }

    private boolean isSuccess(String line) {
        return (verb == Verb.INCR || verb == Verb.DECR)
                ? line.matches("\\d{1,19}")
                : line.startsWith(verb.replies.get(0));
    }
}
