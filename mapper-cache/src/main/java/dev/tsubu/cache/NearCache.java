package dev.tsubu.cache;

import dev.tsubu.MapperListener;
import dev.tsubu.Table;
import dev.tsubu.UnsupportedByStoreException;
import dev.tsubu.cache.Entries.Entry;
import dev.tsubu.internal.watch.WatchedTable;
import dev.tsubu.internal.watch.WatchedTable.Found;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the rows of one table in the process, and has the store tell it of changes. It also remembers that a row is
 * absent. Thread-safe; share one instance. Write through the table, which itself always reads the store.
 *
 * <ul>
 *   <li>A read sees every write that the table's mapper finished before the read began.
 *   <li>It sees anyone else's write within one second. While it cannot be sure of that, it reads the store. If the
 *       server refuses to tell of changes, the {@link MapperListener} gets one warning.
 *   <li>It serves no row past its expiry, and each caller gets a row of its own.
 * </ul>
 *
 * <p>A miss is a read of the table, with the same deadline and failures, and the listener is told of it. It is not told
 * of a hit.
 *
 * @param <K> the key's type
 * @param <R> the row's type
 */
public final class NearCache<K, R> implements AutoCloseable {
    private final WatchedTable<K, R> table;
    private final Entries entries;
    private final LongAdder hits = new LongAdder();
    private final LongAdder misses = new LongAdder();
    private volatile boolean closed;

    private NearCache(WatchedTable<K, R> table, Entries entries) {
        this.table = table;
        this.entries = entries;
    }

    /**
     * Opens a cache of {@code table}. It connects on its first read.
     *
     * @param maxBytes the most heap that it may hold: the rows as stored, their keys and its own bookkeeping. A row that
     *     does not fit is read from the store each time
     * @throws IllegalArgumentException unless {@code maxBytes} is above zero
     * @throws UnsupportedByStoreException unless the store tells of changes, as Redis and {@code memory:} do
     */
    public static <K, R> NearCache<K, R> of(Table<K, R> table, long maxBytes) {
        if (maxBytes <= 0) {
            throw new IllegalArgumentException("The maxBytes of a near cache must be above zero, but is " + maxBytes);
        }
        Entries entries = new Entries(maxBytes);
        return new NearCache<>(new WatchedTable<>(table, entries), entries);
    }

    /**
     * Returns the row, or empty if there is none.
     *
     * @throws IllegalStateException if this cache is closed
     */
    public Optional<R> get(K key) {
        requireOpen();
        String text = table.textOf(key);
        Entry hit = entries.find(text);
        return Optional.ofNullable(hit == null ? load(key, text) : serve(key, hit));
    }

    /**
     * Returns the rows in the order of the request, without the absent ones. All misses are read together. The result
     * is never partial.
     *
     * @throws IllegalStateException if this cache is closed
     */
    public Map<K, R> getAll(Collection<? extends K> keys) {
        requireOpen();
        Map<K, @Nullable R> asked = new LinkedHashMap<>(keys.size() * 4 / 3 + 1);
        List<K> missed = new ArrayList<>();
        for (K key : keys) {
            if (!asked.containsKey(key)) {
                Entry hit = entries.find(table.textOf(key));
                asked.put(key, hit == null ? null : serve(key, hit));
                if (hit == null) {
                    missed.add(key);
                }
            }
        }
        if (!missed.isEmpty()) {
            List<Found<R>> found = loadAll(missed);
            for (int i = 0; i < missed.size(); i++) {
                asked.put(missed.get(i), found.get(i).row());
            }
        }
        Map<K, R> rows = new LinkedHashMap<>(asked.size() * 4 / 3 + 1);
        asked.forEach((key, row) -> {
            if (row != null) {
                rows.put(key, row);
            }
        });
        return Collections.unmodifiableMap(rows);
    }

    /** Returns how many keys were answered without the store, absent ones included. */
    public long hits() {
        return hits.sum();
    }

    /** Returns how many keys were asked of the store. */
    public long misses() {
        return misses.sum();
    }

    /** Returns how many rows the cache holds. */
    public long size() {
        return entries.rows();
    }

    /** Returns how much of its {@code maxBytes} the cache uses. */
    public long bytes() {
        return entries.bytes();
    }

    /** Returns the model's name in keys, as the {@link MapperListener} gets it. */
    public String tableName() {
        return table.name();
    }

    /**
     * Frees the rows, and the connections and threads that no other near cache of the mapper needs. Closing the mapper
     * frees them too. The table stays open. Closing twice does nothing.
     */
    @Override
    public void close() {
        closed = true;
        table.close();
        entries.allChanged();
    }

    private @Nullable R serve(K key, Entry hit) {
        hits.increment();
        byte[] row = hit.row();
        return row == null ? null : table.decode(key, row);
    }

    private @Nullable R load(K key, String text) {
        misses.increment();
        Entry mark = entries.mark(text);
        try {
            Found<R> found = table.read(key);
            entries.fill(text, mark, found);
            return found.row();
        } finally {
            entries.unmark(text, mark);
            entries.trim();
        }
    }

    private List<Found<R>> loadAll(List<K> keys) {
        misses.add(keys.size());
        List<String> texts = keys.stream().map(table::textOf).toList();
        List<Entry> marks = texts.stream().map(entries::mark).toList();
        try {
            List<Found<R>> found = table.readAll(keys);
            for (int i = 0; i < keys.size(); i++) {
                entries.fill(texts.get(i), marks.get(i), found.get(i));
            }
            return found;
        } finally {
            for (int i = 0; i < keys.size(); i++) {
                entries.unmark(texts.get(i), marks.get(i));
            }
            entries.trim();
        }
    }

    private void requireOpen() {
        if (closed) {
            throw new IllegalStateException("Cannot read the near cache of table '" + table.name() + "': it is closed");
        }
    }
}
