package dev.tsubu.internal.commit;

import dev.tsubu.ConflictException;
import dev.tsubu.MapperException;
import dev.tsubu.internal.index.IndexCatalog;
import dev.tsubu.internal.index.definition.Index;
import dev.tsubu.internal.plan.Draft;
import dev.tsubu.internal.plan.Drafts;
import dev.tsubu.internal.plan.Intent;
import dev.tsubu.internal.row.RowKey;
import dev.tsubu.internal.row.Rows;
import dev.tsubu.internal.store.Backoff;
import dev.tsubu.internal.store.Call;
import dev.tsubu.internal.store.Store;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The loop behind every write: it makes a {@link WriteAttempt}, and another for the intents that lost a race. */
public final class WriteLoop<K, R> {

    private final Rows<K, R> rows;
    private final Store store;
    private final IndexCatalog catalog;
    private final Drafts<K, R> drafts;
    private final KeyLocks locks;

    public WriteLoop(Rows<K, R> rows, Store store, IndexCatalog catalog, Drafts<K, R> drafts) {
        this.drafts = drafts;
        this.rows = rows;
        this.store = store;
        this.catalog = catalog;
        this.locks = new KeyLocks(store.settings().timeout());
    }

    /** Carries out one intent, and throws its failure. */
    public WriteOutcome run(Intent<K, R> intent, Call call) {
        WriteOutcome outcome = runAll(List.of(intent), call).get(0);
        MapperException failure = outcome.failure();
        if (failure != null) {
            throw failure;
        }
        return outcome;
    }

    /** Carries out one batch of intents of distinct keys, and returns the outcome or the failure of each, in order. */
    public List<WriteOutcome> runAll(List<Intent<K, R>> batch, Call call) {
        @Nullable WriteOutcome[] outcomes = new WriteOutcome[batch.size()];
        MapperException failure = null;
        try {
            loop(batch, outcomes, call);
        } catch (MapperException e) {
            failure = e;
        } finally {
            // Also for an intent that wrote nothing, such as the delete of a row that another process has just deleted.
            store.settings().ownWrites().ended(batch, intent -> intent.key().bytes());
        }
        List<WriteOutcome> all = new ArrayList<>(batch.size());
        for (int i = 0; i < batch.size(); i++) {
            WriteOutcome outcome = outcomes[i];
            all.add(
                    outcome != null
                            ? outcome
                            : WriteOutcome.failed(failure != null ? failure : outOfTime(batch.get(i), call)));
        }
        return all;
    }

    /** Makes attempts until every intent has an outcome, or the time is up. */
    private void loop(List<Intent<K, R>> batch, @Nullable WriteOutcome[] outcomes, Call call) {
        List<Pending<K, R>> pending = new ArrayList<>(batch.size());
        for (Intent<K, R> intent : batch) {
            pending.add(new Pending<>(pending.size(), intent, 0, false));
        }
        String soleKey = batch.size() == 1 ? batch.get(0).key().text() : null;
        Runnable unlock = soleKey != null && locks.isContended(soleKey) && canLose(batch.get(0), call)
                ? locks.lock(soleKey)
                : null;
        try {
            Backoff backoff = store.backoff(call);
            boolean goesOn;
            do {
                WriteAttempt<K, R> attempt = new WriteAttempt<>(rows, store, catalog, call, outcomes);
                List<Pending<K, R>> tried = pending;
                pending = attempt.run(tried);
                if (attempt.indexes().size() < catalog.declared().size()) {
                    catchUp(tried.stream().map(one -> one.intent().key()).toList(), attempt.indexes(), call);
                }
                if (!pending.isEmpty() && soleKey != null && unlock == null) {
                    unlock = locks.lock(soleKey);
                }
                goesOn = attempt.wroteAPart();
                if (goesOn) {
                    call.nextBatch();
                    backoff = store.backoff(call);
                }
            } while (!pending.isEmpty() && (goesOn || backoff.pause()));
        } finally {
            if (unlock != null) {
                unlock.run();
            }
        }
    }

    /**
     * Follows a write that left out a dropped index. If the write was slow, the index may have come back meanwhile, and
     * the rebuild may have passed the row before it arrived. The row then gets its entries here.
     */
    public void catchUp(List<RowKey<K>> tried, List<Index> maintained, Call call) {
        boolean complete;
        try {
            complete = call.offTheClock(() -> {
                call.nextBatch();
                return maintained.containsAll(catalog.forWriting(call)) || backfill(tried, call);
            });
        } catch (MapperException e) {
            // The write itself has its outcome, which this must not change.
            complete = false;
        }
        if (!complete) {
            catalog.doubts().raise();
        }
    }

    private boolean backfill(List<RowKey<K>> tried, Call call) {
        Intent.Edit<K, R> edit = stored -> stored == null ? Draft.KEEP : drafts.backfill(stored);
        List<Intent<K, R>> intents =
                tried.stream().map(key -> Intent.reading(key, edit)).toList();
        return runAll(intents, call).stream().allMatch(outcome -> outcome.failure() == null);
    }

    private boolean canLose(Intent<K, R> intent, Call call) {
        return intent.basis() != Intent.Basis.BLIND || !catalog.forWriting(call).isEmpty();
    }

    private static ConflictException outOfTime(Intent<?, ?> intent, Call call) {
        return new ConflictException(
                call.message("other writers won every race until the deadline. No row was changed"),
                intent.key().subject(),
                null);
    }
}
