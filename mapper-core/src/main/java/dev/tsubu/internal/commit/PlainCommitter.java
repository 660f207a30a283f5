package dev.tsubu.internal.commit;

import dev.tsubu.MapperException;
import dev.tsubu.internal.plan.RowChange;
import dev.tsubu.internal.store.Call;
import dev.tsubu.internal.store.Store;
import dev.tsubu.spi.Write;
import dev.tsubu.spi.WriteResult;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BooleanSupplier;

/** Sends the write of each row, in one round trip, and touches no index. */
final class PlainCommitter implements Committer {

    private final Store store;
    private final Call call;
    private final BooleanSupplier plansStillHold;

    /** Takes a check that is made just before the rows are sent; if it says no, every change is lost. */
    PlainCommitter(Store store, Call call, BooleanSupplier plansStillHold) {
        this.store = store;
        this.call = call;
        this.plansStillHold = plansStillHold;
    }

    @Override
    public List<CommitResult> commit(List<RowChange> changes) {
        if (changes.isEmpty() || !plansStillHold.getAsBoolean()) {
            return Collections.nCopies(changes.size(), CommitResult.LOST);
        }
        List<Write> writes = new ArrayList<>(changes.size());
        for (RowChange change : changes) {
            writes.add(change.write());
        }
        List<WriteResult> answers = store.writeAll(writes, call);
        List<CommitResult> results = new ArrayList<>(changes.size());
        for (int i = 0; i < changes.size(); i++) {
            results.add(resultOf(changes.get(i), answers.get(i)));
        }
        return results;
    }

    private CommitResult resultOf(RowChange change, WriteResult answer) {
        MapperException failure = answer.failure();
        if (failure != null) {
            return CommitResult.failed(call.explain(failure, change.key().subject()));
        }
        if (answer.applied()) {
            return CommitResult.APPLIED;
        }
        return change.isBlind() ? CommitResult.NOTHING_TO_DELETE : CommitResult.LOST;
    }
}
