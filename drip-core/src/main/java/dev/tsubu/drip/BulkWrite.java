package dev.tsubu.drip;

import dev.tsubu.drip.internal.spi.Append;
import dev.tsubu.drip.internal.spi.Backend;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** Writes any number of entries or bundles in batches of the size that a backend takes. */
final class BulkWrite {
    private BulkWrite() {}

    static List<WriteOutcome> run(Backend backend, List<Append> appends, Duration timeout) {
        return run(appends, Append::weight, batch -> backend.append(batch, timeout));
    }

    static <T> List<WriteOutcome> run(List<T> appends, ToLongFunction<T> weight, Function<List<T>, long[]> send) {
        List<WriteOutcome> outcomes = new ArrayList<>(appends.size());
        while (outcomes.size() < appends.size()) {
            List<T> batch = firstBatch(appends.subList(outcomes.size(), appends.size()), weight);
            try {
                for (long key : send.apply(batch)) {
                    outcomes.add(key == Append.NO_KEY ? new WriteOutcome(0, noKey()) : new WriteOutcome(key, null));
                }
            } catch (DripException e) {
                outcomes.addAll(Collections.nCopies(batch.size(), new WriteOutcome(0, e)));
                DripException unsent = e instanceof DripUnsupportedException
                        ? e
                        : new DripUnavailableException("Not sent, as an earlier write failed", e);
                outcomes.addAll(Collections.nCopies(appends.size() - outcomes.size(), new WriteOutcome(0, unsent)));
            }
        }
        return Collections.unmodifiableList(outcomes);
    }

    static DripException noKey() {
        return new DripUnavailableException("Cannot write: the stream has used its last key, " + Drip.MAX_KEY, null);
    }

    private static <T> List<T> firstBatch(List<T> appends, ToLongFunction<T> weight) {
        int count = 1;
        long bytes = weight.applyAsLong(appends.get(0));
        while (count < Math.min(appends.size(), Backend.MAX_BATCH)) {
            bytes += weight.applyAsLong(appends.get(count));
            if (bytes > Backend.BATCH_BYTES) {
                break;
            }
            count++;
        }
        return appends.subList(0, count);
    }
}
