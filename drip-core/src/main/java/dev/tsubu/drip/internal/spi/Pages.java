package dev.tsubu.drip.internal.spi;

import dev.tsubu.drip.Entry;
import dev.tsubu.drip.TagHead;
import dev.tsubu.drip.TagRange;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Joins a backend's pages, until there are enough entries or their {@linkplain Entry#size() sizes} reach a limit. */
public final class Pages {
    private Pages() {}

    /** Returns what {@link Backend#before} does, or its newest part. */
    public static List<Entry> before(
            Backend backend, long key, @Nullable String tag, int n, long maxBytes, Duration timeout) {
        Deque<List<Entry>> pages = new ArrayDeque<>();
        long below = key;
        long bytes = 0;
        int left = n;
        while (true) {
            Page<Entry> page = backend.beforePage(below, tag, left, timeout);
            pages.addFirst(page.items());
            left -= page.items().size();
            for (Entry entry : page.items()) {
                bytes += entry.size();
            }
            if (!page.more() || left <= 0 || bytes >= maxBytes) {
                return pages.stream().flatMap(List::stream).toList();
            }
            below = page.items().get(0).key();
        }
    }

    /** Returns what {@link Backend#scanTags} does, or its first part. */
    public static List<TagHead> scan(Backend backend, TagRange range, int limit, long maxBytes, Duration timeout) {
        List<TagHead> heads = new ArrayList<>();
        TagRange left = range;
        long bytes = 0;
        while (true) {
            Page<TagHead> page = backend.scanPage(left, limit - heads.size(), timeout);
            for (TagHead head : page.items()) {
                heads.add(head);
                bytes += head.entry().size();
            }
            if (!page.more() || heads.size() >= limit || bytes >= maxBytes) {
                return List.copyOf(heads);
            }
            left = range.after(heads.get(heads.size() - 1).tag());
        }
    }
}
