package dev.tsubu.drip.redis.internal;

import dev.tsubu.drip.DripClosedException;
import dev.tsubu.drip.DripCorruptException;
import dev.tsubu.drip.DripException;
import dev.tsubu.drip.DripInterruptedException;
import dev.tsubu.drip.DripOutcomeUnknownException;
import dev.tsubu.drip.DripUnavailableException;
import dev.tsubu.redis.client.internal.Command;
import dev.tsubu.redis.client.internal.ErrorReply;
import dev.tsubu.redis.client.internal.RedisClient;
import dev.tsubu.redis.client.internal.RedisException;
import dev.tsubu.redis.client.internal.TimeLimit;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs commands on one stream, and says their failures in Drip's terms. A call that Redis has not run waits, within its
 * timeout, for a failover or a restart to end.
 */
final class Calls {
    private static final long PAUSE_NANOS = Duration.ofMillis(50).toNanos();
    private static final Set<String> PASSING_ERRORS = Set.of("CLUSTERDOWN", "LOADING", "BUSY");

    /** Errors that come before a script's first write. */
    private static final Pattern REFUSAL = Pattern.compile(
            "(OOM|READONLY|MISCONF|NOREPLICAS|MASTERDOWN|NOAUTH|NOPERM|DENIED|WRONGTYPE|DRIPFORMAT|CLUSTERDOWN|LOADING"
                    + "|BUSY|TRYAGAIN|MOVED|ASK|NOSCRIPT|CROSSSLOT|ERR (Protocol error|unknown command))\\b");

    private final RedisClient client;
    private final String stream;
    private final byte[][] keys;
    private volatile boolean closed;

    Calls(RedisClient client, String stream) {
        this.client = client;
        this.stream = stream;
        keys = Stream.of("meta", "log", "index", "live").map(this::key).toArray(byte[][]::new);
    }

    /** Runs a script. An interrupt from before the call does not stop it, so that a thread can still clean up. */
    List<?> run(StreamScript script, List<?> arguments, Duration timeout) {
        boolean writes = script.changesStream();
        byte[][] values = encode(arguments);
        boolean interrupted = Thread.interrupted();
        try {
            return call(() -> Command.script(script.script(), writes, keys, values), writes, timeout);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Returns when there is an entry after a key, or when {@code wait}, which is at least 1 ms, has passed. */
    void awaitEntry(long after, Duration wait, Duration timeout) {
        byte[] log = key("log");
        byte[][] read = encode(List.of("XREAD", "COUNT", 1, "BLOCK", wait.toMillis(), "STREAMS", log, after + "-0"));
        call(() -> Command.blockingRead(log, read), false, timeout.plus(wait));
    }

    void close() {
        closed = true;
        client.close();
    }

    private List<?> call(Supplier<Command> attempt, boolean writes, Duration timeout) {
        TimeLimit limit = TimeLimit.after(timeout);
        while (true) {
            Command command = client.run(attempt.get(), limit);
            RedisException failure = command.failure();
            if (failure == null) {
                return command.reply() instanceof List<?> reply ? reply : List.of();
            }
            if (closed
                    || Thread.currentThread().isInterrupted()
                    || limit.remainingNanos() < 2 * PAUSE_NANOS
                    || !isWorthRepeating(command, failure)) {
                throw explain(command, failure, writes, limit.hasPassed() ? timeout : null);
            }
            LockSupport.parkNanos(PAUSE_NANOS);
        }
    }

    private boolean isWorthRepeating(Command command, RedisException failure) {
        if (command.reply() instanceof ErrorReply error) {
            return PASSING_ERRORS.contains(error.code()) || (client.canFailOver() && command.failedWith("READONLY"));
        }
        return client.canFailOver() && !command.isInDoubt() && !failure.isPermanent();
    }

    private DripException explain(Command command, RedisException failure, boolean writes, @Nullable Duration spent) {
        boolean inDoubt = command.isInDoubt();
        String reason = failure.getMessage() + (spent == null ? "" : " (no reply within " + spent.toMillis() + " ms)");
        if (command.reply() instanceof ErrorReply error) {
            inDoubt = writes && !REFUSAL.matcher(error.toString()).lookingAt();
            reason = command.server() + " answered " + error;
        }
        String message = (writes ? "A write to" : "A read of") + " the stream '" + stream + "' failed: " + reason;
        if (command.failedWith("DRIPCORRUPT")) {
            return new DripCorruptException(message, null);
        }
        if (inDoubt) {
            return new DripOutcomeUnknownException(
                    message + "; it may or may not have been applied", failure.getCause());
        }
        if (closed) {
            return new DripClosedException("The Drip is closed", null);
        }
        return Thread.currentThread().isInterrupted()
                ? new DripInterruptedException(message, failure.getCause())
                : new DripUnavailableException(message + "; nothing was changed", failure.getCause());
    }

    /** The braces put the stream's keys in one slot. */
    private byte[] key(String part) {
        return Command.bytes("drip:{" + stream + "}:" + part);
    }

    private static byte[][] encode(List<?> arguments) {
        byte[][] encoded = new byte[arguments.size()][];
        for (int i = 0; i < encoded.length; i++) {
            Object argument = arguments.get(i);
            Object value = argument instanceof Boolean flag ? (flag ? "1" : "0") : argument;
            encoded[i] = value instanceof byte[] bytes ? bytes : Command.bytes(value.toString());
        }
        return encoded;
    }
}
