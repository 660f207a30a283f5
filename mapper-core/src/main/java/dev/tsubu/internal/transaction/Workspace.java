package dev.tsubu.internal.transaction;

import dev.tsubu.internal.commit.AtomicCommitter;
import dev.tsubu.internal.commit.CommitResult;
import dev.tsubu.internal.plan.RowChange;
import dev.tsubu.internal.store.Call;
import dev.tsubu.internal.store.Store;
import dev.tsubu.internal.table.Nesting;
import dev.tsubu.internal.table.TableParts;
import dev.tsubu.spi.Commit.Check;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One run of a transaction's function, over any tables. Nothing is written before {@link #commit}. */
public final class Workspace {
    private final Store store;
    private final Call call;
    private final boolean guessesAbsent;
    private final Budget budget;
    private final Map<TableParts<?, ?>, HeldTable<?, ?>> tables = new LinkedHashMap<>();
    private final List<RowChange> changes = new ArrayList<>();
    private final List<Check> checks = new ArrayList<>();
    private volatile @Nullable Thread runningOn;

    /** With {@code guessesAbsent}, an insert takes an unread key for absent, which saves a round trip. */
    Workspace(Store store, Call call, boolean guessesAbsent) {
        this.store = store;
        this.call = call;
        this.guessesAbsent = guessesAbsent;
        this.budget = new Budget(call);
    }

    /** Returns a table's part of this run, or refuses a call that is no part of it. */
    // Each entry is of its own table, and each Settings of one mapper.
    @SuppressWarnings({"unchecked", "ReferenceEquality"})
    public <K, R> HeldTable<K, R> on(TableParts<K, R> table) {
        if (!Thread.currentThread().equals(runningOn)) {
            throw new IllegalStateException(
                    runningOn == null
                            ? "Cannot use a Transaction after its function has ended. Start a new one"
                            : "Cannot use a Transaction on another thread than the one that runs its function");
        }
        if (table.store().settings() != store.settings()) {
            throw new IllegalArgumentException("Cannot use table '"
                    + table.rows().model().name() + "' in a transaction of another mapper. Open it on this one");
        }
        budget.requireWithinLimits();
        return (HeldTable<K, R>) tables.computeIfAbsent(table, unused -> new HeldTable<>(table, budget, guessesAbsent));
    }

    /** Runs the function and plans its writes. Of the call's time, it uses only what its reads take. */
    void run(Consumer<Workspace> function) {
        try {
            call.offTheClock(() -> {
                runFunction(function);
                budget.requireWithinLimits();
                tables.values().forEach(table -> table.plan(changes, checks));
                return true;
            });
        } finally {
            call.spend(budget.timeInReads());
        }
    }

    /** Checks all reads and applies all writes, in one step. */
    CommitResult commit() {
        CommitResult result = send(changes, checks);
        tables.values().forEach(table -> table.catchUp(result.status()));
        return result;
    }

    /** Only checks that all rows are, at one moment, as they were read. */
    CommitResult checkReads() {
        List<Check> reads = new ArrayList<>();
        tables.values().forEach(table -> table.addReads(reads));
        return send(List.of(), reads);
    }

    private void runFunction(Consumer<Workspace> function) {
        runningOn = Thread.currentThread();
        try {
            Nesting.run(Nesting.Owner.TRANSACTION, () -> {
                function.accept(this);
                return true;
            });
        } finally {
            runningOn = null;
        }
    }

    private CommitResult send(List<RowChange> writes, List<Check> reads) {
        if (writes.isEmpty() && reads.isEmpty()) {
            return new CommitResult(CommitResult.Status.APPLIED, null);
        }
        List<String> names =
                tables.values().stream().map(HeldTable::name).distinct().toList();
        return new AtomicCommitter(
                        store,
                        call.step(String.join("', '", names)),
                        () -> writes.isEmpty() || tables.values().stream().allMatch(HeldTable::planStillHolds))
                .commitTogether(writes, reads);
    }
}
