package dev.tsubu.internal.write;

import dev.tsubu.MapperException;
import dev.tsubu.OutcomeUnknownException;
import dev.tsubu.PartialWriteException;
import dev.tsubu.PartialWriteException.Outcome;
import dev.tsubu.StoreUnavailableException;
import dev.tsubu.internal.store.Call;
import dev.tsubu.internal.store.Chunks;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Many mutations in batches, and the account of them if any fails. For one call. */
public final class BulkWrite<K, R> {
    // Large rows make a batch shorter, so that one deadline is enough for it.
    private static final int BATCH_BYTES = 4 << 20;

    private final Rewriter<K, R> rewriter;
    private final Call call;
    private final List<List<Mutation<K, R>>> batches = new ArrayList<>();
    private List<Mutation<K, R>> last = List.of();
    private long lastBytes;

    public BulkWrite(Rewriter<K, R> rewriter, Call call) {
        this.rewriter = rewriter;
        this.call = call;
    }

    public void add(Mutation<K, R> mutation, int bytes) {
        if (last.isEmpty() || last.size() == Chunks.BATCH || lastBytes + bytes > BATCH_BYTES) {
            last = new ArrayList<>();
            lastBytes = 0;
            batches.add(last);
        }
        last.add(mutation);
        lastBytes += bytes;
    }

    /** Runs the mutations and returns them in order. One row's failure stops no other; the store's stops the rest. */
    public List<Mutation<K, R>> run() {
        Map<Object, MapperException> failures = new LinkedHashMap<>();
        boolean storeFailed = false;
        List<Mutation<K, R>> all = new ArrayList<>();
        for (List<Mutation<K, R>> batch : batches) {
            all.addAll(batch);
            if (storeFailed) {
                continue;
            }
            call.nextBatch();
            rewriter.runAll(batch, call);
            for (Mutation<K, R> mutation : batch) {
                MapperException failure = mutation.failure();
                if (failure != null) {
                    failures.put(mutation.key().subject(), failure);
                    storeFailed |=
                            failure instanceof StoreUnavailableException || failure instanceof OutcomeUnknownException;
                }
            }
        }
        if (!failures.isEmpty()) {
            throw failureOf(all, failures);
        }
        return all;
    }

    private MapperException failureOf(List<Mutation<K, R>> all, Map<Object, MapperException> failures) {
        Map<Object, Outcome> outcomes = new LinkedHashMap<>();
        all.forEach(mutation -> outcomes.put(mutation.key().subject(), outcomeOf(mutation)));
        MapperException first = failures.values().iterator().next();
        int written = Collections.frequency(outcomes.values(), Outcome.WRITTEN);
        int unknown = Collections.frequency(outcomes.values(), Outcome.UNKNOWN);
        if (written + unknown == 0) {
            return first;
        }
        return new PartialWriteException(
                call.message("of " + all.size() + " rows, " + written + " were written and " + unknown
                        + " may have been, after a " + first.getClass().getSimpleName() + "; see outcomes()"),
                outcomes,
                failures);
    }

    private static Outcome outcomeOf(Mutation<?, ?> mutation) {
        if (mutation.failure() instanceof OutcomeUnknownException) {
            return Outcome.UNKNOWN;
        }
        return mutation.isSettled() && mutation.failure() == null ? Outcome.WRITTEN : Outcome.NOT_WRITTEN;
    }
}
