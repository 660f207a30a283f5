package dev.tsubu;

import dev.tsubu.internal.cache.CacheLoads;
import dev.tsubu.internal.table.Nesting;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * A table as the cache of a slower source. Thread-safe; share one instance.
 *
 * <p>Change the source first, then {@link #invalidate}: a load that was under way cannot put the old row back. A dead
 * cache or a row that does not decode is a miss, and is reported to the {@link MapperListener}. A row to which its
 * model gives no expiry is cached for one hour.
 */
public final class ReadThrough<K, R> {
    private final Table<K, R> cache;
    private final CacheLoads<K, R> loads;

    private ReadThrough(Table<K, R> cache, CacheLoads<K, R> loads) {
        this.cache = cache;
        this.loads = loads;
    }

    /**
     * Puts {@code cache} in front of {@code load}.
     *
     * @param load returns the rows of those keys that the source has. What it throws reaches every caller that waits for
     *     it. Absence is not cached
     * @throws UnsupportedByStoreException unless the store has compare-and-set and expiry, in the native format
     */
    public static <K, R> ReadThrough<K, R> of(
            Table<K, R> cache, Function<? super Set<K>, ? extends Map<K, ? extends R>> load) {
        return new ReadThrough<>(cache, new CacheLoads<>(cache.parts(), load));
    }

    /** Returns the row from the cache, else from the source. */
    public Optional<R> get(K key) {
        return Optional.ofNullable(getAll(List.of(key)).get(key));
    }

    /** Returns the rows in the order of the request. All misses are loaded in one call, once for concurrent callers. */
    public Map<K, R> getAll(Collection<? extends K> keys) {
        return Nesting.run(null, () -> loads.getAll(keys));
    }

    /**
     * Removes a row from the cache. A call that starts afterwards never gets the result of an earlier load.
     *
     * @throws MapperException if the cache may still hold the row
     */
    public void invalidate(K key) {
        try {
            Nesting.run(null, () -> cache.delete(key));
        } finally {
            loads.forget(List.of(key));
        }
    }

    /** Does {@link #invalidate} for each key, pipelined. */
    public void invalidateAll(Collection<? extends K> keys) {
        try {
            Nesting.run(null, () -> {
                cache.deleteAll(keys);
                return true;
            });
        } finally {
            loads.forget(keys);
        }
    }
}
