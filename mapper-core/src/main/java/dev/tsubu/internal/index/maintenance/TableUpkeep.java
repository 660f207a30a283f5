package dev.tsubu.internal.index.maintenance;

import dev.tsubu.MapperException;
import dev.tsubu.internal.index.IndexCatalog;
import dev.tsubu.internal.index.definition.Index;
import dev.tsubu.internal.row.Rows;
import dev.tsubu.internal.store.Call;
import dev.tsubu.internal.store.Store;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * The jobs that keep one table's indexes complete and free of dead entries. Each is for one thread at a time, and they
 * may run at once. A job that fails warns the listener, and is simply called again later.
 */
public final class TableUpkeep<K, R> {

    // A short-lived process makes no slow pass at all.
    private static final Duration FIRST_PASS = Duration.ofMinutes(1);
    private static final Duration ASK_AGAIN = Duration.ofMinutes(5);

    private final Rows<K, R> rows;
    private final Store store;
    private final IndexCatalog catalog;
    private final Supplier<IndexRebuild<K, R>> rebuilds;
    private final List<Index> indexes;
    private final List<DueReminders<K, R>> due;

    private volatile long nextPassMillis;
    private volatile boolean stopped;
    private boolean failing;

    public TableUpkeep(Rows<K, R> rows, Store store, IndexCatalog catalog, Supplier<IndexRebuild<K, R>> rebuilds) {
        this.rows = rows;
        this.store = store;
        this.catalog = catalog;
        this.rebuilds = rebuilds;
        this.indexes = catalog.declared();
        // Also without a declared expiry: ReadThrough and an import give rows one.
        this.due = indexes.stream()
                .map(index -> new DueReminders<>(rows, store, index))
                .toList();
        this.nextPassMillis = store.settings().clock().millis() + FIRST_PASS.toMillis();
    }

    /**
     * Removes entries of expired rows for about a second an index, and returns whether more are due. It warns once for
     * each run of failures.
     */
    public boolean removeExpired() {
        long start = System.nanoTime();
        List<RuntimeException> failures = new ArrayList<>();
        boolean more = false;
        for (DueReminders<K, R> reminders : due) {
            try {
                more |= reminders.takeTurn(failures::add);
            } catch (RuntimeException e) {
                failures.add(e);
            }
        }
        if (!failures.isEmpty() && !failing) {
            warn(failures.get(0));
        }
        failing = !failures.isEmpty();
        report("expiry", start, failures);
        return more;
    }

    /** Keeps up with the list of indexes, so that its loss is noticed. Returns whether a {@link #repair} is due. */
    public boolean watchList() {
        try {
            return catalog.allReady(call()) && catalog.doubts().areDue();
        } catch (MapperException e) {
            // Every write reads the same list, and reports this to its caller.
            return false;
        }
    }

    /** Adds missing entries at full speed, if there is a reason to think that some are missing. */
    public void repair() {
        long start = System.nanoTime();
        try {
            catalog.doubts().settleBy(() -> {
                rebuilds.get().repair(call());
                cleaning(call()).recheck();
            });
            report("repair", start, List.of());
        } catch (RuntimeException e) {
            catalog.doubts().postpone();
            warn(e);
            report("repair", start, List.of(e));
        }
    }

    /**
     * Adds the entries that a failover or a restore has lost, and makes a {@link SlowPass} over each index, unless that
     * was done of late. It waits by calling {@code sleep}.
     */
    public void passSlowly(Consumer<Duration> sleep) {
        long start = System.nanoTime();
        List<RuntimeException> failures = new ArrayList<>();
        try {
            if (catalog.allReady(call())) {
                SlowJob job = new SlowJob(store, rows.ownKey("swept:rows"), sleep);
                job.run(() -> {
                    rebuilds.get().repair(job.call());
                    cleaning(job.call()).run();
                });
            }
        } catch (RuntimeException e) {
            warn(e);
            failures.add(e);
        }
        for (Index index : indexes) {
            try {
                if (!stopped) {
                    new SlowPass<>(rows, store, index, sleep).run();
                }
            } catch (RuntimeException e) {
                warn(e);
                failures.add(e);
            }
        }
        report("pass", start, failures);
        nextPassMillis = store.settings().clock().millis() + ASK_AGAIN.toMillis();
    }

    private void report(String job, long startNanos, List<RuntimeException> failures) {
        if (!stopped) {
            Duration took = Duration.ofNanos(System.nanoTime() - startNanos);
            store.events().upkeep(job, took, failures.isEmpty() ? null : failures.get(0));
        }
    }

    private IndexCleaning<K, R> cleaning(Call call) {
        return new IndexCleaning<>(rows, store, catalog.cleanMarks(), call);
    }

    private Call call() {
        return store.backgroundCall("upkeep", () -> {});
    }

    boolean hasIndexes() {
        return !indexes.isEmpty();
    }

    boolean wantsSlowPass() {
        return store.settings().clock().millis() >= nextPassMillis;
    }

    /** Notes that the mapper is closing, so that what fails from now on is no news. */
    void stop() {
        stopped = true;
    }

    void warn(Throwable cause) {
        if (!stopped) {
            store.events().warn("The upkeep of indexes failed; it will be tried again", cause);
        }
    }
}
