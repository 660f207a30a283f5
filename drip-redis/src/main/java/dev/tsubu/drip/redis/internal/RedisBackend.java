package dev.tsubu.drip.redis.internal;

import dev.tsubu.drip.Bundle;
import dev.tsubu.drip.Entry;
import dev.tsubu.drip.NewEntry;
import dev.tsubu.drip.TagHead;
import dev.tsubu.drip.TagRange;
import dev.tsubu.drip.internal.spi.Append;
import dev.tsubu.drip.internal.spi.Bounds;
import dev.tsubu.drip.internal.spi.Page;
import dev.tsubu.drip.internal.spi.PagedBackend;
import dev.tsubu.drip.internal.spi.Read;
import dev.tsubu.redis.client.internal.RedisClient;
import dev.tsubu.redis.client.internal.Replies;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns each call into a script, whose arguments and reply are described at its top. */
final class RedisBackend extends PagedBackend {
    private final Calls calls;
    private final Wakeups wakeups;

    RedisBackend(RedisClient client, String stream, Duration timeout) {
        calls = new Calls(client, stream);
        wakeups = new Wakeups(calls, timeout);
    }

    @Override
    public long[] append(List<Append> batch, Duration timeout) {
        List<Object> arguments = new ArrayList<>(5 * batch.size());
        for (Append append : batch) {
            NewEntry entry = append.entry();
            arguments.add(append.at());
            arguments.add(append.exact());
            arguments.add(StoredTags.join(entry.tags()));
            arguments.add(entry.value());
            arguments.add(StoredTags.conditions(entry.conditions()));
        }
        return ScriptReplies.numbers(calls.run(StreamScript.APPEND, arguments, timeout));
    }

    @Override
    public long[] appendBundles(List<Bundle> batch, Duration timeout) {
        List<Object> arguments = new ArrayList<>();
        for (Bundle bundle : batch) {
            arguments.add(StoredTags.conditions(bundle.conditions()));
            arguments.add(bundle.entries().size());
            for (NewEntry entry : bundle.entries()) {
                arguments.add(StoredTags.join(entry.tags()));
                arguments.add(entry.value());
            }
        }
        return ScriptReplies.numbers(calls.run(StreamScript.BUNDLES, arguments, timeout));
    }

    @Override
    public @Nullable Entry fetch(long key, Duration timeout) {
        return calls.run(StreamScript.FETCH, List.of(key), timeout).get(0) instanceof List<?> entry
                ? ScriptReplies.entry(entry)
                : null;
    }

    @Override
    protected ReadPage readPage(Read read, Duration timeout) {
        if (read.maxWait().isZero()) {
            return look(read, timeout);
        }
        try (Wakeups.Waiter waiter = wakeups.register(read.tag())) {
            ReadPage found = look(read, timeout);
            if (!found.page().items().isEmpty()) {
                return found;
            }
            waiter.await(read.maxWait());
        }
        return look(read, timeout);
    }

    @Override
    public Page<Entry> beforePage(long key, @Nullable String tag, int n, Duration timeout) {
        List<?> arguments = List.of(key, StoredTags.escape(tag), Math.min(n, MAX_BATCH));
        Page<Entry> page = ScriptReplies.page(calls.run(StreamScript.BEFORE, arguments, timeout), ScriptReplies::entry);
        List<Entry> entries = new ArrayList<>(page.items());
        Collections.reverse(entries);
        return new Page<>(entries, page.more());
    }

    @Override
    public List<@Nullable Entry> newestPage(List<String> tags, Duration timeout) {
        List<@Nullable Entry> entries = new ArrayList<>();
        Page<Entry> page =
                ScriptReplies.page(calls.run(StreamScript.NEWEST, escape(tags), timeout), ScriptReplies::entry);
        page.items().forEach(entry -> entries.add(entry.key() == 0 ? null : entry));
        return entries;
    }

    @Override
    public long[] newestKeys(List<String> tags, Duration timeout) {
        return ScriptReplies.numbers(calls.run(StreamScript.NEWEST_KEYS, escape(tags), timeout));
    }

    @Override
    public Page<TagHead> scanPage(TagRange range, int limit, Duration timeout) {
        // The empty member is no tag: it only keeps the set in being.
        String low = range.from().isEmpty() ? "(" : "[" + StoredTags.escape(range.from());
        String high = range.toExclusive() == null ? "+" : "(" + StoredTags.escape(range.toExclusive());
        boolean down = range.descending();
        List<?> arguments = List.of(down, down ? high : low, down ? low : high, Math.min(limit, MAX_BATCH));
        return ScriptReplies.page(
                calls.run(StreamScript.SCAN, arguments, timeout),
                item -> new TagHead(ScriptReplies.tags(item.get(3)).get(0), ScriptReplies.entry(item)));
    }

    @Override
    public @Nullable String adjacentTag(String tag, boolean before, Duration timeout) {
        List<?> reply = calls.run(StreamScript.ADJACENT_TAG, List.of(before, StoredTags.escape(tag)), timeout);
        return ScriptReplies.tags(reply.get(0)).stream().findFirst().orElse(null);
    }

    @Override
    public Bounds bounds(Duration timeout) {
        long[] keys = ScriptReplies.numbers(calls.run(StreamScript.BOUNDS, List.of(), timeout));
        return new Bounds(keys[0], keys[1]);
    }

    @Override
    public long drop(long[] keys, Duration timeout) {
        long horizon = 0;
        int done = 0;
        while (done < keys.length) {
            List<Long> step = Arrays.stream(keys, done, Math.min(keys.length, done + MAX_BATCH))
                    .boxed()
                    .toList();
            long[] reply = ScriptReplies.numbers(calls.run(StreamScript.DROP, step, timeout));
            horizon = reply[0];
            done += (int) reply[1];
        }
        return horizon;
    }

    @Override
    public void raise(Bounds bounds, Duration timeout) {
        calls.run(StreamScript.RAISE, List.of(bounds.lastKey(), bounds.horizon()), timeout);
    }

    @Override
    public void close() {
        calls.close();
        wakeups.close();
    }

    private ReadPage look(Read read, Duration timeout) {
        List<?> arguments = List.of(read.after(), StoredTags.escape(read.tag()), Math.min(read.n(), MAX_BATCH));
        List<?> reply = calls.run(StreamScript.READ, arguments, timeout);
        long horizon = Replies.number(reply.get(0));
        read.checkHorizon(horizon);
        return new ReadPage(ScriptReplies.page(Replies.list(reply.get(1)), ScriptReplies::entry), horizon);
    }

    private static List<String> escape(List<String> tags) {
        return tags.stream().map(StoredTags::escape).toList();
    }
}
