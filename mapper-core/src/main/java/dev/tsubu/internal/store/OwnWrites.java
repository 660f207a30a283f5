package dev.tsubu.internal.store;

import dev.tsubu.spi.WatchSupport.Listener;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;

/**
 * Tells a mapper's near caches of its writes, which the store would tell them only after the write has returned.
 *
 * <p>A write is told when it has ended, however it ended: one that failed may have been applied, and one that found
 * nothing to do has seen a row that may be newer than the cached one.
 */
public final class OwnWrites {
    private final List<Watcher> watchers = new CopyOnWriteArrayList<>();

    /** Adds the listener of a table, and returns what removes it. */
    public Runnable add(String table, Listener listener) {
        Watcher watcher = new Watcher(table, listener);
        watchers.add(watcher);
        return () -> watchers.remove(watcher);
    }

    /** Returns whether anyone listens. */
    public boolean areWatched() {
        return !watchers.isEmpty();
    }

    public void ended(byte[] key) {
        if (areWatched()) {
            watchers.forEach(watcher -> watcher.listener().changed(key));
        }
    }

    public <T> void ended(List<T> writes, Function<T, byte[]> keyOf) {
        if (areWatched()) {
            writes.forEach(write -> ended(keyOf.apply(write)));
        }
    }

    public void cleared(String table) {
        for (Watcher watcher : watchers) {
            if (watcher.table().equals(table)) {
                watcher.listener().allChanged();
            }
        }
    }

    private record Watcher(String table, Listener listener) {}
}
