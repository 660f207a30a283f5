package dev.tsubu.drip;

import dev.tsubu.drip.internal.spi.Append;
import dev.tsubu.drip.internal.spi.Backend;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Writes any number of entries in batches of the size that a backend takes. */
final class BulkWrite {
    private BulkWrite() {}

    static List<WriteOutcome> run(Backend backend, List<Append> appends, Duration timeout) {
        List<WriteOutcome> outcomes = new ArrayList<>(appends.size());
        while (outcomes.size() < appends.size()) {
            List<Append> batch = firstBatch(appends.subList(outcomes.size(), appends.size()));
            try {
                for (long key : backend.append(batch, timeout)) {
                    outcomes.add(key == Append.NO_KEY ? new WriteOutcome(0, noKey()) : new WriteOutcome(key, null));
                }
            } catch (DripException e) {
                outcomes.addAll(Collections.nCopies(batch.size(), new WriteOutcome(0, e)));
                DripException unsent = new DripUnavailableException("Not sent, as an earlier write failed", e);
                outcomes.addAll(Collections.nCopies(appends.size() - outcomes.size(), new WriteOutcome(0, unsent)));
            }
        }
        return Collections.unmodifiableList(outcomes);
    }

    static DripException noKey() {
        return new DripUnavailableException("Cannot write: the stream has used its last key, " + Drip.MAX_KEY, null);
    }

    private static List<Append> firstBatch(List<Append> appends) {
        int count = 1;
        long bytes = appends.get(0).weight();
        while (count < Math.min(appends.size(), Backend.MAX_BATCH)) {
            bytes += appends.get(count).weight();
            if (bytes > Backend.BATCH_BYTES) {
                break;
            }
            count++;
        }
        return appends.subList(0, count);
    }
}
