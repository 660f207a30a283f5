package dev.tsubu.redis.internal;

import dev.tsubu.CorruptRowException;
import dev.tsubu.MapperException;
import dev.tsubu.OutcomeUnknownException;
import dev.tsubu.StoreUnavailableException;
import dev.tsubu.UnsupportedByStoreException;
import dev.tsubu.redis.client.internal.Command;
import dev.tsubu.redis.client.internal.ErrorReply;
import dev.tsubu.redis.client.internal.RedisException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns the client's failures into the mapper's. */
final class Failures {
    private Failures() {}

    /** Returns the reply to a settled command, or throws its failure. */
    static @Nullable Object resultOf(Command command) {
        MapperException failure = of(command);
        if (failure != null) {
            throw failure;
        }
        return command.reply();
    }

    /** Returns the failure of a settled command, or null if it has a result. */
    static @Nullable MapperException of(Command command) {
        RedisException failure = command.failure();
        return failure == null ? null : translate(failure);
    }

    /** As {@link #of}, and where the user was denied, names the commands of the script, which Redis does not. */
    static @Nullable MapperException ofScript(Command command, String commands) {
        MapperException failure = of(command);
        return failure != null && command.reply() instanceof ErrorReply error && error.isDenial()
                ? new StoreUnavailableException(failure.getMessage() + "; the user needs EVALSHA, EVAL, " + commands)
                : failure;
    }

    /** Runs a step that may throw the client's exception. */
    static <T extends @Nullable Object> T translating(Supplier<T> step) {
        try {
            return step.get();
        } catch (RedisException e) {
            throw translate(e);
        }
    }

    static MapperException translate(RedisException failure) {
        String message = String.valueOf(failure.getMessage());
        return switch (failure.kind()) {
            case UNAVAILABLE -> new StoreUnavailableException(message, null, failure.getCause());
            case IN_DOUBT -> new OutcomeUnknownException(message, null, failure.getCause());
            case WRONG_TYPE -> new CorruptRowException(message);
            case UNSUPPORTED -> new UnsupportedByStoreException(message);
        };
    }
}
