package dev.tsubu.redis.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tsubu.CorruptRowException;
import dev.tsubu.MapperException;
import dev.tsubu.OutcomeUnknownException;
import dev.tsubu.StoreUnavailableException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.exceptions.JedisDataException;

/** One Redis command, and what became of it. Only its caller's thread changes it. */
final class Command {
    /** The most that the protocol adds to an argument, or to a command. */
    private static final int FRAMING_BYTES = 16;

    private static final byte[] EVAL = bytes("EVAL");
    private static final byte[] EVALSHA = bytes("EVALSHA");

    private final byte[][] arguments;
    private final byte @Nullable [] key;
    private final boolean writes;
    private final @Nullable Script script;
    private @Nullable Node target;
    private @Nullable Node triedAt;
    private @Nullable Object reply;

    private Command(byte[][] arguments, byte @Nullable [] key, boolean writes, @Nullable Script script) {
        this.arguments = arguments;
        this.key = key;
        this.writes = writes;
        this.script = script;
    }

    /** Returns a command that changes nothing, and whose first argument after its name is its key. */
    static Command read(byte[]... arguments) {
        return new Command(arguments, arguments[1], false, null);
    }

    /** Returns a command that may change its key, which is the first argument after its name. */
    static Command write(byte[]... arguments) {
        return new Command(arguments, arguments[1], true, null);
    }

    /** Returns a command that has no key and changes no data. */
    static Command control(String... arguments) {
        return control(Arrays.stream(arguments).map(Command::bytes).toArray(byte[][]::new));
    }

    static Command control(byte[]... arguments) {
        return new Command(arguments, null, false, null);
    }

    /** Returns a call of a script that may change {@code key}. */
    static Command script(Script script, byte[] key, byte[]... values) {
        return new Command(join(new byte[][] {EVALSHA, script.digest(), {'1'}, key}, values), key, true, script);
    }

    static byte[][] join(byte[][] head, byte[]... tail) {
        byte[][] all = Arrays.copyOf(head, head.length + tail.length);
        System.arraycopy(tail, 0, all, head.length, tail.length);
        return all;
    }

    static byte[] bytes(String text) {
        return text.getBytes(UTF_8);
    }

    byte[][] arguments() {
        return arguments;
    }

    byte @Nullable [] key() {
        return key;
    }

    /** Returns a bound on the size of this command on the wire. */
    int size() {
        int size = FRAMING_BYTES;
        for (byte[] argument : arguments) {
            size += argument.length + FRAMING_BYTES;
        }
        return size;
    }

    /** Sends this command to {@code node}, wherever its key belongs; null undoes that. */
    Command at(@Nullable Node node) {
        target = node;
        return this;
    }

    @Nullable
    Node target() {
        return target;
    }

    @Nullable
    Node triedAt() {
        return triedAt;
    }

    /** Makes a call of a script carry its source, for a server that does not know the digest. */
    void includeSource() {
        if (script != null) {
            arguments[0] = EVAL;
            arguments[1] = script.source();
        }
    }

    /** Records the last try: the server's reply, its error as a {@link JedisDataException}, or a {@link NoReply}. */
    void settle(@Nullable Node node, @Nullable Object newReply) {
        triedAt = node;
        reply = newReply;
    }

    @Nullable
    Object reply() {
        return reply;
    }

    /** Returns whether the command may have changed data without our hearing of it. */
    boolean isInDoubt() {
        return writes && reply instanceof NoReply lost && lost.sent();
    }

    boolean foundWrongType() {
        // Redis 6 puts words of its own before the error of a script.
        return reply instanceof JedisDataException error
                && String.valueOf(error.getMessage()).contains("WRONGTYPE ");
    }

    /** Returns the server's reply, or throws the command's {@link #failure}. */
    @Nullable
    Object result() {
        MapperException failure = failure();
        if (failure != null) {
            throw failure;
        }
        return reply;
    }

    @Nullable
    MapperException failure() {
        if (reply instanceof NoReply lost) {
            return isInDoubt()
                    ? new OutcomeUnknownException(lost.message(), null, lost.cause())
                    : new StoreUnavailableException(lost.message(), null, lost.cause());
        }
        if (!(reply instanceof JedisDataException error)) {
            return null;
        }
        // The error is not kept as the cause, because its text can hold the key.
        return foundWrongType()
                ? new CorruptRowException(triedAt + " holds a value of another Redis type under the key")
                : new StoreUnavailableException(
                        triedAt + " refused " + Replies.text(arguments[0]) + ": " + Replies.describe(error));
    }
}
