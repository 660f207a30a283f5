package dev.tsubu.redis.client.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gives types to replies, which are bytes, numbers, lists of replies, or null. */
public final class Replies {
    private Replies() {}

    public static byte[] bytes(@Nullable Object reply) {
        return (byte[]) requireNonNull(reply);
    }

    public static String text(@Nullable Object reply) {
        return new String(bytes(reply), UTF_8);
    }

    public static long number(@Nullable Object reply) {
        return (Long) requireNonNull(reply);
    }

    public static List<?> list(@Nullable Object reply) {
        return (List<?>) requireNonNull(reply);
    }

    /** Returns a field of the reply to an INFO command, unless the server keeps it from this user. */
    public static Optional<String> infoField(Command info, String name) {
        if (info.reply() instanceof ErrorReply) {
            return Optional.empty();
        }
        return text(info.result())
                .lines()
                .filter(line -> line.startsWith(name + ":"))
                .map(line -> line.substring(name.length() + 1))
                .findFirst();
    }
}
