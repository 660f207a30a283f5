package dev.tsubu.spring;

import dev.tsubu.CorruptRowException;
import dev.tsubu.MapperException;
import dev.tsubu.MapperListener;
import dev.tsubu.spring.CacheRows.Found;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.cache.Cache;

/** One of Spring's caches on a mapper's store. A failure of the store is thrown, except by a read that brings a loader. */
final class StoreCache implements Cache {
    private final String name;
    private final CacheRows rows;
    private final CacheCoding coding;
    private final SharedLoads loads;
    private final Executor forFutures;

    StoreCache(String name, CacheRows rows, CacheValues values, MapperListener listener, Executor forFutures) {
        this.name = name;
        this.rows = rows;
        this.coding = new CacheCoding(rows.name(), values, listener);
        this.loads = new SharedLoads(rows, coding);
        this.forFutures = forFutures;
    }

    @Override
    public String getName() {
        return name;
    }

    @Override
    public Object getNativeCache() {
        return this;
    }

    @Override
    public @Nullable ValueWrapper get(Object key) {
        return coding.decode(read(CacheKey.of(key)).value());
    }

    @Override
    @SuppressWarnings("unchecked") // Checked, if the caller has given a type.
    public <T> @Nullable T get(Object key, @Nullable Class<T> type) {
        ValueWrapper hit = get(key);
        Object value = hit == null ? null : hit.get();
        if (value != null && type != null && !type.isInstance(value)) {
            throw new IllegalStateException(
                    "Cache '" + name + "' holds a " + value.getClass().getName() + ", not a " + type.getName());
        }
        return (T) value;
    }

    @Override
    @SuppressWarnings("unchecked") // Spring's contract: the caller knows what the cache holds.
    public <T> @Nullable T get(Object key, Callable<T> loader) {
        return (T) loads.get(CacheKey.of(key), () -> {
            try {
                return loader.call();
            } catch (Exception e) {
                throw new ValueRetrievalException(key, loader, e);
            }
        });
    }

    @Override
    public CompletableFuture<?> retrieve(Object key) {
        return CompletableFuture.<@Nullable ValueWrapper>supplyAsync(() -> get(key), forFutures);
    }

    @Override
    @SuppressWarnings({"unchecked", "NullAway"}) // The future may hold null, as the loader's may.
    public <T> CompletableFuture<T> retrieve(Object key, Supplier<CompletableFuture<T>> loader) {
        return CompletableFuture.supplyAsync(
                () -> (T) loads.get(CacheKey.of(key), () -> loader.get().join()), forFutures);
    }

    /** The source may have changed already. So if the value is not stored, the old one is evicted, or this throws. */
    @Override
    public void put(Object key, @Nullable Object value) {
        String text = CacheKey.of(key);
        boolean stored = false;
        try {
            byte[] bytes = coding.encode(value);
            if (bytes != null) {
                rows.put(text, bytes);
                stored = true;
            }
        } catch (MapperException e) {
            coding.warn("A value could not be cached", e);
        } finally {
            loads.forget(text);
            if (!stored) {
                rows.evict(text);
            }
        }
    }

    @Override
    public @Nullable ValueWrapper putIfAbsent(Object key, @Nullable Object value) {
        String text = CacheKey.of(key);
        byte[] bytes = coding.encode(value);
        while (true) {
            Found found = read(text);
            ValueWrapper hit = coding.decode(found.value());
            if (hit != null || bytes == null || rows.replace(text, found, bytes)) {
                return hit;
            }
        }
    }

    @Override
    public void evict(Object key) {
        String text = CacheKey.of(key);
        try {
            rows.evict(text);
        } finally {
            loads.forget(text);
        }
    }

    @Override
    public void clear() {
        try {
            rows.clear();
        } finally {
            loads.forgetAll();
        }
    }

    private Found read(String key) {
        try {
            return rows.read(key);
        } catch (CorruptRowException e) {
            coding.warn("A cached row does not decode, which counts as a miss", e);
            return new Found(null, null);
        }
    }
}
