package dev.tsubu.tuplespace;

import static java.util.Comparator.comparingLong;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The tuples of a space, free and leased. Not thread-safe.
 *
 * <p>Clocks of different machines are never compared. A lease is over when this process has watched it for its whole
 * duration, or when the Drip has issued a key that much later than the lease's own.
 */
final class LiveTuples {
    private record Leased(LiveTuple tuple, long endKey, long endMicros) {
        long key() {
            return tuple.key();
        }
    }

    private final long origin = System.nanoTime();
    private final TupleIndex free = new TupleIndex();
    private final Map<String, Leased> leased = new HashMap<>();
    private final NavigableSet<Leased> byEndKey =
            new TreeSet<>(comparingLong(Leased::endKey).thenComparingLong(Leased::key));
    private final NavigableSet<Leased> byEndTime =
            new TreeSet<>(comparingLong(Leased::endMicros).thenComparingLong(Leased::key));

    /** Records an entry of a tuple; a null state completes it. */
    void apply(String tag, long key, @Nullable TupleState state) {
        free.remove(tag);
        forgetLease(tag);
        if (state == null) {
            return;
        }
        LiveTuple tuple = new LiveTuple(tag, key, state.fields());
        if (state.leaseMicros() == 0) {
            free.add(tuple);
        } else {
            Leased lease = new Leased(tuple, key + state.leaseMicros(), nowMicros() + state.leaseMicros());
            leased.put(tag, lease);
            byEndKey.add(lease);
            byEndTime.add(lease);
        }
    }

    /** Stops offering a tuple whose entry turned out not to be its newest, unless a newer one is known by now. */
    void forget(LiveTuple outdated) {
        if (free.keyOf(outdated.tag()) == outdated.key()) {
            free.remove(outdated.tag());
        }
    }

    /** Returns up to {@code limit} matches that are not leased, given the last key that the Drip is known to have. */
    List<LiveTuple> find(Template template, int limit, long lastKey) {
        while (!byEndKey.isEmpty() && byEndKey.first().endKey() < lastKey) {
            reclaim(byEndKey.first());
        }
        while (nanosToNextExpiry() < 0) {
            reclaim(byEndTime.first());
        }
        return free.find(template, limit);
    }

    /** Returns the time until the next lease ends on this process's watch, which is negative if it has. */
    long nanosToNextExpiry() {
        return byEndTime.isEmpty()
                ? Long.MAX_VALUE
                : TimeUnit.MICROSECONDS.toNanos(byEndTime.first().endMicros() - nowMicros());
    }

    private void reclaim(Leased lease) {
        forgetLease(lease.tuple().tag());
        free.add(lease.tuple());
    }

    private void forgetLease(String tag) {
        Leased lease = leased.remove(tag);
        if (lease != null) {
            byEndKey.remove(lease);
            byEndTime.remove(lease);
        }
    }

    private long nowMicros() {
        return TimeUnit.NANOSECONDS.toMicros(System.nanoTime() - origin);
    }
}
