package dev.tsubu.redis.client.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tsubu.redis.client.internal.ConnectionPool.Use;
import dev.tsubu.redis.client.internal.NoReply.Fate;
import dev.tsubu.redis.client.internal.RedisException.Kind;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One Redis command, and what became of it. Only its caller's thread changes it. */
public final class Command {
    /** The most that the protocol adds to an argument, or to a command. */
    private static final int FRAMING_BYTES = 16;

    private static final byte[] EVAL = bytes("EVAL");
    private static final byte[] EVALSHA = bytes("EVALSHA");

    private final byte[][] arguments;
    private final byte @Nullable [] key;
    private final boolean writes;
    private @Nullable Script script;
    private boolean conditional;
    private boolean waitsForSlot = true;
    private Use use = Use.SHARED;
    private @Nullable Node target;
    private @Nullable Node triedAt;
    private @Nullable Connection triedOn;
    private @Nullable Object reply;

    private Command(byte[][] arguments, byte @Nullable [] key, boolean writes) {
        this.arguments = arguments;
        this.key = key;
        this.writes = writes;
    }

    /** Returns a command that changes nothing, and whose first argument after its name is its key. */
    public static Command read(byte[]... arguments) {
        return new Command(arguments, arguments[1], false);
    }

    /** Returns a command that waits for {@code key} to change. No other call is sent behind it. */
    public static Command blockingRead(byte[] key, byte[][] arguments) {
        return new Command(arguments, key, false).on(Use.EXCLUSIVE);
    }

    /** Returns a command that may change its key, which is the first argument after its name. */
    public static Command write(byte[]... arguments) {
        return new Command(arguments, arguments[1], true);
    }

    /** Returns a {@link #write} that depends on what is stored. It is not sent to Garnet. */
    public static Command conditionalWrite(byte[]... arguments) {
        Command command = write(arguments);
        command.conditional = true;
        return command;
    }

    /** Returns a call of a script on one or more keys of one slot. It is not sent to Garnet. */
    public static Command script(Script script, boolean writes, byte[][] keys, byte[]... values) {
        byte[][] arguments = new byte[3 + keys.length + values.length][];
        arguments[0] = EVALSHA;
        arguments[1] = script.digest();
        arguments[2] = bytes(Integer.toString(keys.length));
        System.arraycopy(keys, 0, arguments, 3, keys.length);
        System.arraycopy(values, 0, arguments, 3 + keys.length, values.length);
        Command command = new Command(arguments, keys[0], writes);
        command.script = script;
        command.conditional = true;
        return command;
    }

    /** Returns a command that has no key and changes no data. */
    static Command control(String... arguments) {
        return control(Arrays.stream(arguments).map(Command::bytes).toArray(byte[][]::new));
    }

    static Command control(byte[]... arguments) {
        return new Command(arguments, null, false);
    }

    public static byte[][] join(byte[][] head, byte[]... tail) {
        byte[][] all = Arrays.copyOf(head, head.length + tail.length);
        System.arraycopy(tail, 0, all, head.length, tail.length);
        return all;
    }

    public static byte[] bytes(String text) {
        return text.getBytes(UTF_8);
    }

    /** Makes {@code TRYAGAIN} this command's reply, where it would be sent again until its slot has finished moving. */
    public Command withoutWaitingForSlot() {
        waitsForSlot = false;
        return this;
    }

    /** Returns the key that decides which server gets this command. */
    public byte @Nullable [] key() {
        return key;
    }

    /** Returns the server's reply or {@link ErrorReply}. If none came, it is an object of no other use. */
    public @Nullable Object reply() {
        return reply;
    }

    /** Names the server that was tried last, for messages. */
    public String server() {
        return triedAt == null ? "Redis" : triedAt.toString();
    }

    /** Returns whether the command may have changed data without our hearing of it. */
    public boolean isInDoubt() {
        return writes && reply instanceof NoReply lost && lost.fate() == Fate.SENT;
    }

    /** Returns whether the server answered with an error of this {@linkplain ErrorReply#code code}. */
    public boolean failedWith(String code) {
        return reply instanceof ErrorReply error && error.code().equals(code);
    }

    /** Returns whether the command was refused unexecuted, because its keys are in several slots. */
    public boolean spannedSlots() {
        // Some proxies put ERR before the code.
        return reply instanceof ErrorReply error && error.toString().contains("CROSSSLOT");
    }

    /** Returns the server's reply, or throws the command's {@link #failure}. */
    public @Nullable Object result() {
        RedisException failure = failure();
        if (failure != null) {
            throw failure;
        }
        return reply;
    }

    /** Returns why there is no result, or null if there is one. */
    public @Nullable RedisException failure() {
        if (reply instanceof NoReply lost) {
            Kind kind = switch (lost.fate()) {
                case SENT -> writes ? Kind.IN_DOUBT : Kind.UNAVAILABLE;
                case UNSENT -> Kind.UNAVAILABLE;
                case WITHHELD -> Kind.UNSUPPORTED;
            };
            return new RedisException(kind, lost.message(), lost.cause());
        }
        if (!(reply instanceof ErrorReply error)) {
            return null;
        }
        return failedWith("WRONGTYPE")
                ? new RedisException(
                        Kind.WRONG_TYPE, server() + " holds a value of another Redis type under the key", null)
                : new RedisException(server() + " refused " + Replies.text(arguments[0]) + ": " + error);
    }

    byte[][] arguments() {
        return arguments;
    }

    boolean isConditional() {
        return conditional;
    }

    boolean waitsForSlot() {
        return waitsForSlot;
    }

    /** Returns a bound on the size of this command on the wire. */
    int size() {
        int size = FRAMING_BYTES;
        for (byte[] argument : arguments) {
            size += argument.length + FRAMING_BYTES;
        }
        return size;
    }

    /** Sends this command on connections of that use. */
    Command on(Use connections) {
        use = connections;
        return this;
    }

    Use use() {
        return use;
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

    @Nullable
    Connection triedOn() {
        return triedOn;
    }

    /** Makes a call of a script carry its source, for a server that does not know the digest. */
    void includeSource() {
        if (script != null) {
            arguments[0] = EVAL;
            arguments[1] = script.source();
        }
    }

    /** Records the last try: the server's reply, its {@link ErrorReply}, or a {@link NoReply}. */
    void settle(@Nullable Node node, @Nullable Connection connection, @Nullable Object newReply) {
        triedAt = node;
        triedOn = connection;
        reply = newReply;
    }
}
