package dev.tsubu.spring;

import dev.tsubu.Mapper;
import dev.tsubu.MapperListener;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.springframework.cache.Cache;
import org.springframework.cache.CacheManager;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/** Opens a cache of any name on one mapper's store. */
final class StoreCacheManager implements CacheManager, AutoCloseable {
    private final Mapper mapper;
    private final CacheTtls ttls;
    private final CacheValues values;
    private final MapperListener listener;
    private final ExecutorService forFutures;
    private final Map<String, Cache> caches = new ConcurrentHashMap<>();

    StoreCacheManager(Mapper mapper, CacheTtls ttls, CachedTypes types, MapperListener listener) {
        this.mapper = mapper;
        this.ttls = ttls;
        this.values = new CacheValues(types);
        this.listener = listener;
        CustomizableThreadFactory threads = new CustomizableThreadFactory("tsubu-cache-");
        threads.setDaemon(true);
        this.forFutures = Executors.newCachedThreadPool(threads);
        // A store that cannot hold a cache stops the start, and not the first request. This does no I/O.
        open("");
    }

    @Override
    public Cache getCache(String name) {
        return caches.computeIfAbsent(name, this::open);
    }

    @Override
    public Collection<String> getCacheNames() {
        return Set.copyOf(caches.keySet());
    }

    @Override
    public void close() {
        forFutures.shutdown();
    }

    private Cache open(String name) {
        return new StoreCache(name, new CacheRows(mapper, name, ttls.of(name)), values, listener, forFutures);
    }
}
