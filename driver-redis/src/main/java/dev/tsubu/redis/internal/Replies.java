package dev.tsubu.redis.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.exceptions.JedisDataException;

/** Reads the untyped replies that Jedis parses. */
final class Replies {
    private Replies() {}

    static byte[] bytes(@Nullable Object reply) {
        return (byte[]) requireNonNull(reply);
    }

    static String text(@Nullable Object reply) {
        return new String(bytes(reply), UTF_8);
    }

    static long number(@Nullable Object reply) {
        return (Long) requireNonNull(reply);
    }

    static List<?> list(@Nullable Object reply) {
        return (List<?>) requireNonNull(reply);
    }

    static boolean isError(@Nullable Object reply, String code) {
        return reply instanceof JedisDataException error
                && String.valueOf(error.getMessage()).startsWith(code);
    }

    /** Returns an error's text up to its first quotation, where Redis repeats keys, values and passwords. */
    static String describe(JedisDataException error) {
        return String.valueOf(error.getMessage()).replaceFirst("(?s)(?<!\\w)['`\"].*", "...");
    }

    /** Returns a field of the reply to an INFO command, unless the server keeps it from this user. */
    static Optional<String> infoField(Command info, String name) {
        if (info.reply() instanceof JedisDataException) {
            return Optional.empty();
        }
        return text(info.result())
                .lines()
                .filter(line -> line.startsWith(name + ":"))
                .map(line -> line.substring(name.length() + 1))
                .findFirst();
    }
}
