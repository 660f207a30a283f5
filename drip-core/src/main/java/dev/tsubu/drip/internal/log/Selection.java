package dev.tsubu.drip.internal.log;

import dev.tsubu.drip.Entry;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The entries that a query ranges over, by position, oldest first.
 *
 * @param index where they are
 * @param tags the index's tags
 * @param tag one of those, {@link #ALL}, or {@link TagTable#NONE} for no entries
 */
record Selection(Index index, TagTable tags, int tag) {
    static final int ALL = -2;

    int size() {
        return switch (tag) {
            case ALL -> index.size();
            case TagTable.NONE -> 0;
            default -> tags.count(tag);
        };
    }

    /** Returns the key of the newest entry, or 0. */
    long newestKey() {
        return size() == 0 ? 0 : index.key(ordinal(size() - 1));
    }

    @Nullable
    Entry newest() {
        return size() == 0 ? null : record(size() - 1).toEntry();
    }

    /** Returns how many entries have keys up to and including this one. */
    int countThrough(long key) {
        int amongAll = index.countThrough(key);
        if (tag == ALL) {
            return amongAll;
        }
        int size = size();
        return size == 0 || ordinal(size - 1) < amongAll ? size : Search.count(size, i -> ordinal(i) < amongAll);
    }

    /** Reads up to {@code n} entries from a position on, stopping once their values and tags reach a size. */
    List<Entry> read(int from, int n, long maxBytes) {
        int count = Math.min(n, size() - from);
        if (count == 1) {
            return List.of(record(from).toEntry());
        }
        List<Entry> entries = new ArrayList<>();
        long bytes = 0;
        for (int i = 0; i < count && (i == 0 || bytes < maxBytes); i++) {
            LogRecord record = record(from + i);
            entries.add(record.toEntry());
            bytes += record.payloadBytes();
        }
        return Collections.unmodifiableList(entries);
    }

    private int ordinal(int position) {
        return tag == ALL ? position : tags.ordinal(tag, position);
    }

    private LogRecord record(int position) {
        int ordinal = ordinal(position);
        return tag != ALL && position == size() - 1
                ? index.segmentOf(ordinal).read(tags.newestOffset(tag))
                : index.read(ordinal);
    }
}
