package dev.tsubu.drip.redis.internal;

import dev.tsubu.drip.Entry;
import dev.tsubu.drip.internal.spi.Page;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Gives types to the nested lists that scripts return. */
final class Replies {
    private Replies() {}

    static List<?> list(@Nullable Object reply) {
        return (List<?>) Objects.requireNonNull(reply);
    }

    static long number(@Nullable Object reply) {
        return (Long) Objects.requireNonNull(reply);
    }

    static long[] numbers(List<?> reply) {
        return reply.stream().mapToLong(Replies::number).toArray();
    }

    static List<String> tags(@Nullable Object reply) {
        return StoredTags.split((byte[]) Objects.requireNonNull(reply));
    }

    static Entry entry(List<?> reply) {
        return new Entry(number(reply.get(0)), (byte[]) reply.get(2), tags(reply.get(1)));
    }

    static <T> Page<T> page(List<?> reply, Function<List<?>, T> item) {
        List<T> items = list(reply.get(1)).stream().map(Replies::list).map(item).toList();
        return new Page<>(items, number(reply.get(0)) == 1);
    }
}
