package dev.tsubu;

import dev.tsubu.internal.counter.Counts;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Named counts that many writers add to at once, from {@link Mapper#counters}. Thread-safe.
 *
 * <p>A count is any {@code long} (on Tokyo Tyrant, within 10<sup>14</sup> of 0), and is never part of a transaction. Calls fail as those of a {@link Table} do.
 */
public final class Counters {
    private final Counts counts;

    Counters(Counts counts) {
        this.counts = counts;
    }

    /**
     * Adds to a count atomically. One that is absent starts at 0.
     *
     * @return the new count
     * @throws LimitExceededException if the sum is out of range; nothing was changed
     * @throws OutcomeUnknownException if no reply arrived; it was added once or not at all
     * @throws ConflictException if the store adds by compare-and-set, and other writers won until the deadline
     */
    public long add(String key, long delta) {
        return counts.add(key, delta);
    }

    /** Returns the count, which is 0 if there is none. */
    public long get(String key) {
        return Objects.requireNonNull(counts.read("get", List.of(key)).get(key));
    }

    /** Returns the count of each key in the order of the request, with 0 where there is none. */
    public Map<String, Long> getAll(Collection<String> keys) {
        return counts.read("getAll", keys);
    }

    /** Removes a count, and so ends its window. */
    public void reset(String key) {
        counts.reset(key);
    }
}
