package dev.tsubu.cache;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.RemovalCause;
import dev.tsubu.internal.watch.WatchedTable;
import dev.tsubu.spi.WatchSupport.Lease;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * What a near cache holds under the text of each key, within a number of bytes. Thread-safe.
 *
 * <p>A key has nothing, a <em>mark</em>, or the <em>result</em> of a read, which is a row or its absence. A miss leaves a
 * mark, then reads the store, and then puts the result in the place of that same mark. A change removes whatever the key
 * has. So a change that is told while the read's reply is on its way keeps that reply out of the cache.
 */
final class Entries implements WatchedTable.Listener {
    /**
     * What an entry costs beside its text and its row: Caffeine's node, its place in the map and in the sketch of
     * frequencies, the entry, its lease, and the headers of the string and the arrays.
     */
    private static final int OVERHEAD_BYTES = 256;

    /** A mark or a result. Entries are compared by identity. */
    static final class Entry {
        private final byte @Nullable [] row;
        private final @Nullable Lease lease;

        private Entry(byte @Nullable [] row, @Nullable Lease lease) {
            this.row = row;
            this.lease = lease;
        }

        /** Returns the row's bytes, which nobody may change, or null if there is no row. */
        byte @Nullable [] row() {
            return row;
        }
    }

    private final long maxBytes;
    private final Cache<String, Entry> cache;
    private final ConcurrentMap<String, Entry> map;
    private final LongAdder rows = new LongAdder();

    Entries(long maxBytes) {
        this.maxBytes = maxBytes;
        cache = Caffeine.newBuilder()
                // On the callers' threads, eviction cannot fall behind them.
                .executor(Runnable::run)
                .maximumWeight(maxBytes)
                .weigher(Entries::bytesOf)
                .removalListener(this::removed)
                .build();
        map = cache.asMap();
    }

    /** Returns the key's result if it may be used. */
    @Nullable
    Entry find(String key) {
        // The time comes first: a lease that is renewed after the look says nothing of what the look found.
        long now = System.nanoTime();
        Entry entry = cache.getIfPresent(key);
        return entry != null && entry.lease != null && entry.lease.holdsAt(now) ? entry : null;
    }

    /** Marks a key that is about to be read. Readers share a mark, or on a busy key each would cancel the one before. */
    Entry mark(String key) {
        return map.compute(key, (unused, old) -> old != null && old.lease == null ? old : new Entry(null, null));
    }

    /** Puts a read's result in the place of its mark, if the mark is still there. */
    void fill(String key, Entry mark, WatchedTable.Found<?> found) {
        Entry result = new Entry(found.bytes(), found.lease());
        if (result.lease != null
                && bytesOf(key, result) <= maxBytes
                && map.replace(key, mark, result)
                && result.row != null) {
            rows.increment();
        }
    }

    /** Removes a mark that no result has replaced. */
    void unmark(String key, Entry mark) {
        map.remove(key, mark);
    }

    /** Evicts what is over the limit. Caffeine by itself would leave that to a thread that is already at it. */
    void trim() {
        cache.cleanUp();
    }

    @Override
    public void changed(String key) {
        cache.invalidate(key);
    }

    @Override
    public void allChanged() {
        cache.invalidateAll();
    }

    long rows() {
        // A row can be removed before its fill has counted it.
        return Math.max(0, rows.sum());
    }

    long bytes() {
        return cache.policy().eviction().orElseThrow().weightedSize().orElseThrow();
    }

    @SuppressWarnings("UnusedVariable") // The parameters of a RemovalListener.
    private void removed(@Nullable String key, @Nullable Entry entry, RemovalCause cause) {
        if (entry != null && entry.row != null) {
            rows.decrement();
        }
    }

    private static int bytesOf(String key, Entry entry) {
        long bytes =
                OVERHEAD_BYTES + (long) Character.BYTES * key.length() + (entry.row == null ? 0 : entry.row.length);
        return (int) Math.min(bytes, Integer.MAX_VALUE);
    }
}
