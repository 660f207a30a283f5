package dev.tsubu.spring;

import dev.tsubu.MapperException;
import dev.tsubu.spring.CacheRows.Found;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.cache.Cache.ValueWrapper;
import org.springframework.cache.support.SimpleValueWrapper;

/**
 * The reads of {@code sync = true}. Concurrent callers share one load, a load cannot undo an eviction or a clear that came
 * during it, and a dead store is a miss.
 */
final class SharedLoads {
    /** A caller starts again if it was handed a value from before a clear, or from another release. */
    private static final int ATTEMPTS = 3;

    private final CacheRows rows;
    private final CacheCoding coding;
    /** The loads under way while the store is down. ReadThrough would share them too, after a second timeout. */
    private final Map<String, CompletableFuture<Optional<byte[]>>> withoutStore = new ConcurrentHashMap<>();

    SharedLoads(CacheRows rows, CacheCoding coding) {
        this.rows = rows;
        this.coding = coding;
    }

    @Nullable
    Object get(String key, Supplier<@Nullable Object> source) {
        Load load = new Load(source);
        ValueWrapper result = null;
        for (int attempt = 0; attempt < ATTEMPTS && result == null; attempt++) {
            result = attempt(key, load);
        }
        return result == null ? source.get() : result.get();
    }

    /** Keeps later callers from joining the key's load. */
    void forget(String key) {
        withoutStore.remove(key);
    }

    void forgetAll() {
        withoutStore.clear();
    }

    private @Nullable ValueWrapper attempt(String key, Load load) {
        long generation;
        try {
            Found found = rows.read(key);
            ValueWrapper hit = coding.decode(found.value());
            if (hit != null) {
                return hit;
            }
            generation = found.generation() == null ? rows.generation() : found.generation();
            if (found.entry() != null) {
                rows.discard(found.entry());
            }
        } catch (MapperException e) {
            coding.warn("The cache could not be used, which counts as a miss", e);
            return load.ownResultOr(loadWithoutStore(key, load));
        }
        return load.ownResultOr(rows.readThrough(
                        key, () -> load.run().map(value -> new CacheRow(key, generation, value)))
                .filter(row -> row.generation() == generation)
                .map(CacheRow::value));
    }

    @SuppressWarnings("UnusedException") // A waiter gets the very exception that the loader got.
    private Optional<byte[]> loadWithoutStore(String key, Load load) {
        CompletableFuture<Optional<byte[]>> own = new CompletableFuture<>();
        CompletableFuture<Optional<byte[]>> running = withoutStore.putIfAbsent(key, own);
        if (running == null) {
            try {
                own.complete(load.run());
            } catch (Throwable e) {
                own.completeExceptionally(e);
                throw e;
            } finally {
                withoutStore.remove(key, own);
            }
        }
        try {
            return (running == null ? own : running).join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException failure ? failure : e;
        }
    }

    /** One caller's own load, which runs on its thread if at all. */
    private final class Load {
        private final Supplier<@Nullable Object> source;
        private @Nullable ValueWrapper result;

        Load(Supplier<@Nullable Object> source) {
            this.source = source;
        }

        /** Returns the value's bytes, or empty if it cannot be stored. */
        Optional<byte[]> run() {
            Object value = source.get();
            result = new SimpleValueWrapper(value);
            return Optional.ofNullable(coding.encode(value));
        }

        /** Every caller but the one that loaded gets a copy, since a value may be mutable. */
        @Nullable
        ValueWrapper ownResultOr(Optional<byte[]> shared) {
            return result == null ? coding.decode(shared.orElse(null)) : result;
        }
    }
}
