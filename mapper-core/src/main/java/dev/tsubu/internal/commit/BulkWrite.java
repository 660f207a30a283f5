package dev.tsubu.internal.commit;

import dev.tsubu.MapperException;
import dev.tsubu.OutcomeUnknownException;
import dev.tsubu.PartialWriteException;
import dev.tsubu.PartialWriteException.Outcome;
import dev.tsubu.StoreUnavailableException;
import dev.tsubu.internal.plan.Intent;
import dev.tsubu.internal.store.Call;
import dev.tsubu.internal.store.Chunks;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Carries out many intents in batches, and accounts for each of them if any fails. For one call. */
public final class BulkWrite<K, R> {

    private final WriteLoop<K, R> loop;
    private final Call call;
    private final List<Sized<K, R>> all = new ArrayList<>();

    public BulkWrite(WriteLoop<K, R> loop, Call call) {
        this.loop = loop;
        this.call = call;
    }

    public void add(Intent<K, R> intent, int bytes) {
        all.add(new Sized<>(intent, bytes));
    }

    /** Returns the outcomes in order. One row's failure stops no other row; the store's stops the later batches. */
    public List<WriteOutcome> run() {
        Map<Object, MapperException> failures = new LinkedHashMap<>();
        List<WriteOutcome> tried = new ArrayList<>();
        List<List<Sized<K, R>>> batches = Chunks.bySize(all, Sized::bytes);
        boolean storeFailed = false;
        for (int next = 0; next < batches.size() && !storeFailed; next++) {
            List<Intent<K, R>> batch =
                    batches.get(next).stream().map(Sized::intent).toList();
            call.nextBatch();
            List<WriteOutcome> outcomes = loop.runAll(batch, call);
            tried.addAll(outcomes);
            for (int i = 0; i < batch.size(); i++) {
                MapperException failure = outcomes.get(i).failure();
                if (failure != null) {
                    failures.put(batch.get(i).key().subject(), failure);
                    storeFailed |=
                            failure instanceof StoreUnavailableException || failure instanceof OutcomeUnknownException;
                }
            }
        }
        if (!failures.isEmpty()) {
            throw failureOf(tried, failures);
        }
        return tried;
    }

    private MapperException failureOf(List<WriteOutcome> tried, Map<Object, MapperException> failures) {
        Map<Object, Outcome> outcomes = new LinkedHashMap<>();
        for (int i = 0; i < all.size(); i++) {
            outcomes.put(
                    all.get(i).intent().key().subject(),
                    i < tried.size() ? outcomeOf(tried.get(i)) : Outcome.NOT_WRITTEN);
        }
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

    private static Outcome outcomeOf(WriteOutcome outcome) {
        if (outcome.failure() instanceof OutcomeUnknownException) {
            return Outcome.UNKNOWN;
        }
        return outcome.failure() == null ? Outcome.WRITTEN : Outcome.NOT_WRITTEN;
    }

    private record Sized<K, R>(Intent<K, R> intent, int bytes) {}
}
