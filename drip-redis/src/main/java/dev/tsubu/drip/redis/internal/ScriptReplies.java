package dev.tsubu.drip.redis.internal;

import dev.tsubu.drip.Entry;
import dev.tsubu.drip.internal.spi.Page;
import dev.tsubu.redis.client.internal.Replies;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads the nested lists that the scripts return. */
final class ScriptReplies {
    private ScriptReplies() {}

    static long[] numbers(List<?> reply) {
        return reply.stream().mapToLong(Replies::number).toArray();
    }

    static List<String> tags(@Nullable Object reply) {
        return StoredTags.split(Replies.bytes(reply));
    }

    static Entry entry(List<?> reply) {
        return new Entry(Replies.number(reply.get(0)), (byte[]) reply.get(2), tags(reply.get(1)));
    }

    static <T> Page<T> page(List<?> reply, Function<List<?>, T> item) {
        List<T> items =
                Replies.list(reply.get(1)).stream().map(Replies::list).map(item).toList();
        return new Page<>(items, Replies.number(reply.get(0)) == 1);
    }
}
