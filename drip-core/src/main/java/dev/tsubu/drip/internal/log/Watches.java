package dev.tsubu.drip.internal.log;

import dev.tsubu.drip.Drip;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The readers who wait for entries. A write wakes only those who wait on one of its tags, or on all. Thread-safe. */
final class Watches {
    /** Stands for all entries; no tag is empty. */
    private static final String ALL = "";

    private final ConcurrentHashMap<String, Set<Watch>> byTag = new ConcurrentHashMap<>();
    // The map's own count is an estimate while others come and go: it can read as 0 while a reader waits.
    private final AtomicInteger count = new AtomicInteger();

    /** Returns a future for the next entry with a tag after a key. Cancelling it ends the watch. */
    CompletableFuture<@Nullable Void> add(long after, @Nullable String tag) {
        String name = tag == null ? ALL : tag;
        Watch watch = new Watch(after, new CompletableFuture<>());
        count.incrementAndGet();
        byTag.compute(name, (unused, present) -> {
            Set<Watch> watches = present == null ? ConcurrentHashMap.newKeySet() : present;
            watches.add(watch);
            return watches;
        });
        var unused = watch.future().whenComplete((result, failure) -> remove(name, watch));
        return watch.future();
    }

    void written(Batch batch) {
        if (count.get() == 0) {
            return;
        }
        wake(ALL, batch.lastKey());
        for (int i = 0; i < batch.records().size(); i++) {
            for (String tag : batch.entries().get(i).tags()) {
                wake(tag, batch.records().get(i).key());
            }
        }
    }

    void wakeAll() {
        byTag.keySet().forEach(name -> wake(name, Drip.END));
    }

    private void wake(String name, long key) {
        for (Watch watch : List.copyOf(byTag.getOrDefault(name, Set.of()))) {
            if (key > watch.after()) {
                watch.future().complete(null);
            }
        }
    }

    private void remove(String name, Watch watch) {
        byTag.computeIfPresent(name, (unused, watches) -> {
            watches.remove(watch);
            return watches.isEmpty() ? null : watches;
        });
        count.decrementAndGet();
    }

    private record Watch(long after, CompletableFuture<@Nullable Void> future) {}
}
