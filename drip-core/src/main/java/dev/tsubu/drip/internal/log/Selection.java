package dev.tsubu.drip.internal.log;

import dev.tsubu.drip.Entry;
import dev.tsubu.drip.internal.spi.Read;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The entries that a query ranges over, by position, oldest first. Dropped entries keep their positions, and are
 * stepped over.
 *
 * @param places where the records are
 * @param entries the index's entries
 * @param tags the index's tags
 * @param tag one of those, {@link #ALL}, or {@link TagTable#NONE} for no entries
 */
record Selection(Places places, EntryTable entries, TagTable tags, long tag) {
    static final long ALL = -1;

    /** Returns the key of the newest entry, or 0. */
    long newestKey() {
        long position = keptBefore(size());
        return position < 0 ? 0 : entries.key(ordinal(position));
    }

    @Nullable
    Entry newest() {
        long position = keptBefore(size());
        return position < 0 ? null : record(position).toEntry();
    }

    /** Returns the last {@code n} entries below a key, oldest first. */
    List<Entry> before(long key, int n) {
        List<Entry> found = new ArrayList<>(1);
        long position = countThrough(key - 1);
        while (found.size() < n && (position = keptBefore(position)) >= 0) {
            found.add(record(position).toEntry());
        }
        Collections.reverse(found);
        return Collections.unmodifiableList(found);
    }

    /** Returns what a read asks for, or null if there are fewer entries than {@code atLeast}. */
    @Nullable
    List<Entry> read(Read read, int atLeast) {
        long size = size();
        long from = keptFrom(countThrough(read.after()), size);
        if (!holds(atLeast, from, size)) {
            return null;
        }
        List<Entry> found = new ArrayList<>();
        long bytes = 0;
        for (long position = from; position < size; position = keptFrom(position + 1, size)) {
            LogRecord record = record(position);
            found.add(record.toEntry());
            bytes += record.payloadBytes();
            if (found.size() == read.n() || bytes >= read.maxBytes()) {
                break;
            }
        }
        return Collections.unmodifiableList(found);
    }

    boolean allKeysMatch(LongPredicate test) {
        long size = size();
        long position = keptFrom(0, size);
        while (position < size && test.test(entries.key(ordinal(position)))) {
            position = keptFrom(position + 1, size);
        }
        return position == size;
    }

    private boolean holds(int count, long from, long size) {
        long position = from;
        for (int missing = count; missing > 0; missing--) {
            if (size - position < missing || (position = keptFrom(position, size)) == size) {
                return false;
            }
            position++;
        }
        return true;
    }

    private long size() {
        if (tag == ALL) {
            return entries.size();
        }
        return tag == TagTable.NONE ? 0 : tags.count(tag);
    }

    /** Returns how many positions have keys up to and including this one. */
    private long countThrough(long key) {
        long amongAll = entries.countThrough(key);
        if (tag == ALL) {
            return amongAll;
        }
        long size = size();
        return size == 0 || ordinal(size - 1) < amongAll ? size : Search.count(size, i -> ordinal(i) < amongAll);
    }

    /** Returns the first position from this one on whose entry is not dropped, or {@code size}. */
    private long keptFrom(long from, long size) {
        long position = from;
        while (position < size && entries.isDropped(ordinal(position))) {
            position++;
        }
        return position;
    }

    /** Returns the last position before this one whose entry is not dropped, or -1. */
    private long keptBefore(long end) {
        long position = end - 1;
        while (position >= 0 && entries.isDropped(ordinal(position))) {
            position--;
        }
        return position;
    }

    private long ordinal(long position) {
        return tag == ALL ? position : tags.ordinal(tag, position);
    }

    private LogRecord record(long position) {
        return places.read(ordinal(position));
    }
}
