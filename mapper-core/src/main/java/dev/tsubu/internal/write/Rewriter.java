package dev.tsubu.internal.write;

import dev.tsubu.ConflictException;
import dev.tsubu.MapperException;
import dev.tsubu.internal.index.Indexes;
import dev.tsubu.internal.row.Rows;
import dev.tsubu.internal.store.Backoff;
import dev.tsubu.internal.store.Call;
import dev.tsubu.internal.store.Store;
import dev.tsubu.spi.Write;
import dev.tsubu.spi.WriteResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The loop behind every write: it makes a {@link Round} of attempts, and another for those that lost a race. */
public final class Rewriter<K, R> {
    private final Rows<K, R> rows;
    private final Store store;
    private final Indexes<K, R> indexes;
    private final Turns turns;

    public Rewriter(Rows<K, R> rows, Indexes<K, R> indexes) {
        this.rows = rows;
        this.store = rows.store();
        this.indexes = indexes;
        this.turns = new Turns(store.settings().timeout());
    }

    /** Settles one mutation, and throws its failure. */
    public void run(Mutation<K, R> mutation, Call call) {
        runAll(List.of(mutation), call);
        MapperException failure = mutation.failure();
        if (failure != null) {
            throw failure;
        }
    }

    /** Settles one batch of mutations of distinct keys. Each keeps its own failure. */
    public void runAll(List<Mutation<K, R>> batch, Call call) {
        try {
            if (arePlain(batch) && indexes.catalog().forWriting(call).isEmpty()) {
                sendPlain(batch, call);
            } else {
                loop(batch, call);
            }
        } catch (MapperException e) {
            unsettled(batch).forEach(mutation -> mutation.fail(e));
        }
    }

    private boolean arePlain(List<Mutation<K, R>> batch) {
        for (Mutation<K, R> mutation : batch) {
            if (mutation.plain == null) {
                return false;
            }
        }
        return true;
    }

    private void sendPlain(List<Mutation<K, R>> batch, Call call) {
        List<Write> writes = new ArrayList<>(batch.size());
        for (Mutation<K, R> mutation : batch) {
            writes.add(Objects.requireNonNull(mutation.plain));
        }
        List<WriteResult> results = store.writeAll(writes, call);
        for (int i = 0; i < batch.size(); i++) {
            Mutation<K, R> mutation = batch.get(i);
            MapperException failure = results.get(i).failure();
            if (failure == null) {
                mutation.succeed(writes.get(i), results.get(i).applied());
            } else {
                mutation.fail(call.explain(failure, mutation.key().subject()));
            }
        }
    }

    private void loop(List<Mutation<K, R>> batch, Call call) {
        String soleKey = batch.size() == 1 ? batch.get(0).key().text() : null;
        Runnable endTurn = soleKey != null && turns.isContended(soleKey) ? turns.take(soleKey) : null;
        try {
            Backoff backoff = store.backoff(call);
            List<Mutation<K, R>> pending = batch;
            while (true) {
                new Round<>(rows, indexes, call).run(pending);
                pending = unsettled(pending);
                if (pending.isEmpty()) {
                    return;
                }
                if (soleKey != null && endTurn == null) {
                    endTurn = turns.take(soleKey);
                }
                if (!backoff.pause()) {
                    pending.forEach(mutation -> mutation.fail(outOfTime(mutation, call)));
                    return;
                }
            }
        } finally {
            if (endTurn != null) {
                endTurn.run();
            }
        }
    }

    private List<Mutation<K, R>> unsettled(List<Mutation<K, R>> mutations) {
        List<Mutation<K, R>> unsettled = new ArrayList<>();
        for (Mutation<K, R> mutation : mutations) {
            if (!mutation.isSettled()) {
                unsettled.add(mutation);
            }
        }
        return unsettled;
    }

    private static ConflictException outOfTime(Mutation<?, ?> mutation, Call call) {
        return new ConflictException(
                call.message("other writers won every race until the deadline. No row was changed"),
                mutation.key().subject(),
                null);
    }
}
