package dev.tsubu.internal.index.maintenance;

import dev.tsubu.internal.index.CleanMarks;
import dev.tsubu.internal.index.Leftovers;
import dev.tsubu.internal.index.Leftovers.Verdict;
import dev.tsubu.internal.index.Owners;
import dev.tsubu.internal.index.definition.Entry;
import dev.tsubu.internal.index.definition.Index;
import dev.tsubu.internal.row.Placeholder;
import dev.tsubu.internal.row.Rows;
import dev.tsubu.internal.store.Call;
import dev.tsubu.internal.store.Chunks;
import dev.tsubu.internal.store.Store;
import dev.tsubu.spi.Batches;
import dev.tsubu.spi.ScanSupport.Scanned;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/** Makes sure that ordered indexes hold no dead entry, so that they can have {@link CleanMarks}. For one call. */
final class IndexCleaning<K, R> {
    private static final int ATTEMPTS = 5;

    private final Rows<K, R> rows;
    private final Store store;
    private final CleanMarks marks;
    private final Leftovers<K, R> leftovers;
    private final Call call;

    IndexCleaning(Rows<K, R> rows, Store store, CleanMarks marks, Call call) {
        this.rows = rows;
        this.store = store;
        this.marks = marks;
        this.leftovers = new Leftovers<>(rows, store);
        this.call = call;
    }

    /** Marks the indexes that can be clean and are not, unless a write spoils them meanwhile. */
    void run() {
        call.nextBatch();
        List<Index> indexes = marks.toClean(call);
        // The first look saves the wait. The second finds what was written during it.
        if (indexes.isEmpty() || (rows.expire() && anyRowExpires())) {
            return;
        }
        call.nextBatch();
        long mark = marks.startCleaning(indexes, call);
        List<Index> clean = anyRowExpires()
                ? List.of()
                : indexes.stream().filter(this::purge).toList();
        call.nextBatch();
        marks.finishCleaning(clean, mark, call);
    }

    /** Removes what writers left in indexes that had started clean, before they knew of those indexes. */
    void recheck() {
        List<Index> spoiled =
                marks.clean().stream().filter(index -> !purge(index)).toList();
        call.nextBatch();
        marks.end(spoiled, call);
    }

    private boolean anyRowExpires() {
        Batches<Scanned> scan = store.scans().scan(rows.prefix());
        for (List<Scanned> batch = store.next(scan, call); batch != null; batch = store.next(scan, call)) {
            if (batch.stream()
                    .anyMatch(row ->
                            row.ttlMillis() > 0 && !Placeholder.is(row.item().value()))) {
                return true;
            }
        }
        return false;
    }

    /** Removes an index's dead members, and returns whether all that are left are known to be held. */
    private boolean purge(Index index) {
        AtomicBoolean complete = new AtomicBoolean(true);
        new IndexWalk(store, call).members(index, found -> {
            for (List<Entry> part : Chunks.of(found, SlowPass.ROWS_AT_ONCE)) {
                if (!purge(part)) {
                    complete.set(false);
                }
            }
        });
        return complete.get();
    }

    private boolean purge(List<Entry> members) {
        List<Entry> left = members;
        // A fence fails if the row has been written since it was read.
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            call.nextBatch();
            Owners<K, R> owners = new Owners<>(rows, store, left, call);
            left = left.stream()
                    .filter(entry -> leftovers.judge(entry, owners) != Verdict.HELD)
                    .toList();
            if (left.isEmpty() || leftovers.removeMembers(left, owners, call) == left.size()) {
                return true;
            }
        }
        return false;
    }
}
