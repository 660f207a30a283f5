package dev.tsubu.drip.internal.log;

import dev.tsubu.drip.Entry;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The entries that a query ranges over, oldest first.
 *
 * @param index where they are
 * @param size how many there are
 * @param ordinals gives the ordinal of the entry at a position
 */
record Selection(Index index, int size, IntUnaryOperator ordinals) {
    /** Returns the key of the newest entry, or 0. */
    long newestKey() {
        return size == 0 ? 0 : index.key(ordinals.applyAsInt(size - 1));
    }

    @Nullable
    Entry newest() {
        return size == 0 ? null : index.read(ordinals.applyAsInt(size - 1)).toEntry();
    }

    /** Returns how many entries have keys up to and including this one. */
    int countThrough(long key) {
        return key >= newestKey() ? size : Search.count(size, i -> index.key(ordinals.applyAsInt(i)) <= key);
    }

    /** Reads up to {@code n} entries from a position on, stopping once their values and tags reach a size. */
    List<Entry> read(int from, int n, long maxBytes) {
        int end = from + Math.min(n, size - from);
        List<Entry> entries = new ArrayList<>();
        long bytes = 0;
        for (int i = from; i < end && (i == from || bytes < maxBytes); i++) {
            LogRecord record = index.read(ordinals.applyAsInt(i));
            entries.add(record.toEntry());
            bytes += record.payloadBytes();
        }
        return Collections.unmodifiableList(entries);
    }
}
