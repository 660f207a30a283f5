package dev.tsubu.internal.commit;

import dev.tsubu.MapperException;
import dev.tsubu.internal.index.IndexCatalog;
import dev.tsubu.internal.index.definition.Index;
import dev.tsubu.internal.plan.Plan;
import dev.tsubu.internal.plan.Planner;
import dev.tsubu.internal.plan.RowChange;
import dev.tsubu.internal.row.Rows;
import dev.tsubu.internal.store.Call;
import dev.tsubu.internal.store.Store;
import dev.tsubu.spi.Commit.Check;
import dev.tsubu.spi.Item;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One attempt at each pending intent of a batch: read, plan, commit. */
final class WriteAttempt<K, R> {

    // A claim whose row does not hold its value may be a write in progress. Fencing it at once would let two
    // writers cancel each other for ever; after this many attempts, which take as long as its own, it has stalled.
    private static final int PATIENCE = 3;
    // A batch of rows with many elements would need far more than one deadline, so an attempt takes only its start.
    private static final int ELEMENTS_AT_ONCE = 4000;

    private final Rows<K, R> rows;
    private final Store store;
    private final IndexCatalog catalog;
    private final List<Index> indexes;
    private final Call call;
    private final @Nullable WriteOutcome[] outcomes;
    private boolean cutShort;
    private boolean applied;

    /** Takes the batch's outcomes, where it notes those of the intents that end. */
    WriteAttempt(Rows<K, R> rows, Store store, IndexCatalog catalog, Call call, @Nullable WriteOutcome[] outcomes) {
        this.rows = rows;
        this.store = store;
        this.catalog = catalog;
        this.indexes = catalog.forWriting(call);
        this.call = call;
        this.outcomes = outcomes;
    }

    /** Returns the indexes that this attempt maintains. */
    List<Index> indexes() {
        return indexes;
    }

    /** Returns whether it wrote some rows and left others untried, which then deserve a deadline of their own. */
    boolean wroteAPart() {
        return cutShort && applied;
    }

    /** Returns the intents to try again, in order. It throws a {@link MapperException} only before any row is sent. */
    List<Pending<K, R>> run(List<Pending<K, R>> batch) {
        boolean atomic = !indexes.isEmpty()
                && store.isAtomic(rows.prefix())
                && batch.stream().noneMatch(Pending::fenced);
        Planner<K, R> planner = new Planner<>(rows, store.settings().clock());
        List<Pending<K, R>> again = new ArrayList<>();
        List<Pending<K, R>> planned = new ArrayList<>(batch.size());
        List<RowChange> changes = new ArrayList<>(batch.size());
        long elements = 0;
        for (Pending<K, R> pending : read(batch)) {
            if (elements >= ELEMENTS_AT_ONCE) {
                cutShort = true;
                again.add(pending);
                continue;
            }
            try {
                Plan plan = atomic
                        ? planner.plan(pending.intent(), indexes)
                        : planner.planFenced(pending.intent(), indexes);
                if (plan instanceof RowChange change) {
                    store.check(change.write(), call, change.key().subject());
                    planned.add(pending);
                    changes.add(change);
                    elements += change.elements();
                } else if (plan == Plan.NoChange.READ_FIRST) {
                    again.add(pending.again(false));
                } else {
                    outcomes[pending.place()] = WriteOutcome.NOTHING_WRITTEN;
                }
            } catch (MapperException e) {
                outcomes[pending.place()] = WriteOutcome.failed(e);
            }
        }
        List<CommitResult> results = commit(planned, changes, atomic);
        for (int i = 0; i < planned.size(); i++) {
            Pending<K, R> pending = planned.get(i);
            CommitResult result = results.get(i);
            applied |= result.status() == CommitResult.Status.APPLIED;
            switch (result.status()) {
                case APPLIED ->
                    outcomes[pending.place()] = new WriteOutcome(changes.get(i).write(), true, null);
                case NOTHING_TO_DELETE -> outcomes[pending.place()] = WriteOutcome.NOTHING_WRITTEN;
                case REFUSED, FAILED ->
                    outcomes[pending.place()] = WriteOutcome.failed(Objects.requireNonNull(result.failure()));
                case NOT_HERE, NOT_NOW -> again.add(pending.declined());
                case LOST, BLOCKED -> {
                    if (pending.intent().retries()) {
                        again.add(pending.again(result.status() == CommitResult.Status.BLOCKED));
                    } else {
                        outcomes[pending.place()] = WriteOutcome.NOTHING_WRITTEN;
                    }
                }
            }
        }
        again.sort(Comparator.comparingInt(Pending::place));
        return again;
    }

    private List<Pending<K, R>> read(List<Pending<K, R>> batch) {
        List<byte[]> keys = new ArrayList<>();
        for (Pending<K, R> pending : batch) {
            if (needsRead(pending)) {
                keys.add(pending.intent().key().bytes());
            }
        }
        if (keys.isEmpty()) {
            return batch;
        }
        Iterator<@Nullable Item> items =
                (rows.expire() ? store.getAll(keys, call) : store.getAllToKeepExpiry(keys, call)).iterator();
        List<Pending<K, R>> read = new ArrayList<>(batch.size());
        for (Pending<K, R> pending : batch) {
            read.add(needsRead(pending) ? pending.afterReading(items.next()) : pending);
        }
        return read;
    }

    private boolean needsRead(Pending<K, R> pending) {
        return pending.intent().needsRead(!indexes.isEmpty());
    }

    private List<CommitResult> commit(List<Pending<K, R>> planned, List<RowChange> changes, boolean atomic) {
        Spoilage spoilage = new Spoilage(catalog.cleanMarks(), indexes, changes, atomic);
        List<Check> unmarked = spoilage.beforeCommit(call);
        List<CommitResult> results = List.of();
        try {
            results = committerOf(planned, changes, atomic, unmarked).commit(changes);
            return results;
        } finally {
            spoilage.afterCommit(results.contains(CommitResult.LOST), call);
        }
    }

    private Committer committerOf(
            List<Pending<K, R>> planned, List<RowChange> changes, boolean atomic, List<Check> checks) {
        // The user's function may have run for so long that an index was started meanwhile.
        BooleanSupplier plansStillHold = () -> catalog.forWriting(call).equals(indexes);
        Committer plain = new PlainCommitter(store, call, plansStillHold);
        if (indexes.isEmpty() || changes.stream().allMatch(RowChange::isOnlyItsRow)) {
            return plain;
        }
        if (atomic) {
            return new AtomicCommitter(store, call, plansStillHold).checking(checks);
        }
        Set<String> mayFence = new HashSet<>();
        for (Pending<K, R> pending : planned) {
            if (pending.timesBlocked() >= PATIENCE) {
                mayFence.add(pending.intent().key().text());
            }
        }
        return new FencedCommitter<>(rows, store, call, plain, mayFence);
    }
}
