package dev.tsubu.tuplespace;

import dev.tsubu.drip.Drip;
import dev.tsubu.drip.DripOutcomeUnknownException;
import dev.tsubu.drip.DripUnavailableException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A tuple that is out of its space for a time. Thread-safe, so one thread may renew while another works.
 *
 * <p>{@link #complete}, {@link #replace} and {@link #release} end the lease, after which these and {@link #renew} throw
 * {@link IllegalStateException}. Each of the four may throw:
 *
 * <ul>
 *   <li>{@link LeaseLostException} if the time ran out first. Nothing was changed, and the tuple is delivered again.
 *   <li>{@link DripUnavailableException}. Nothing was changed, and the call can be repeated.
 *   <li>{@link DripOutcomeUnknownException}, which ends the lease. The call takes effect once, or else the tuple is
 *       delivered again.
 * </ul>
 */
public final class Lease {
    private final SpaceLog log;
    private final LiveTuple taken;
    private long key;
    private long startNanos;
    private long micros;
    private @Nullable String endedBy;

    private Lease(SpaceLog log, LiveTuple taken) {
        this.log = log;
        this.taken = taken;
        this.key = taken.key();
    }

    /** Leases a tuple, unless someone else has changed it. */
    static Optional<Lease> acquire(SpaceLog log, LiveTuple tuple, long micros) {
        Lease lease = new Lease(log, tuple);
        return lease.extend(micros).isPresent() ? Optional.of(lease) : Optional.empty();
    }

    static long micros(Duration lease) {
        if (lease.isNegative() || lease.isZero()) {
            throw new IllegalArgumentException("A lease must last longer than zero, not " + lease);
        }
        return Math.max(1, Math.min(TimeUnit.MICROSECONDS.convert(lease), Drip.MAX_KEY));
    }

    /** Returns the tuple, in which every integer is a {@link Long}. The list is unmodifiable. */
    public List<@Nullable Object> tuple() {
        return Fields.copy(taken.fields());
    }

    /** Removes the tuple for good. */
    public synchronized void complete() {
        whileHeld(() -> log.complete(taken.tag(), key));
        endedBy = "complete";
    }

    /**
     * Completes the tuple and writes its successor in one step, so that no crash leaves both or neither.
     *
     * @throws IllegalArgumentException if {@link TupleSpace#write} would refuse the fields; the lease goes on
     */
    public synchronized void replace(@Nullable Object... fields) {
        List<@Nullable Object> successor = Fields.tuple(fields);
        whileHeld(() -> log.change(taken.tag(), key, 0, successor));
        endedBy = "replace";
    }

    /** Puts the tuple back now. */
    public synchronized void release() {
        whileHeld(() -> log.change(taken.tag(), key, 0, taken.fields()));
        endedBy = "release";
    }

    /**
     * Makes the lease last for {@code lease} from now.
     *
     * @throws IllegalArgumentException unless that is longer than zero
     */
    public synchronized void renew(Duration lease) {
        long newMicros = micros(lease);
        whileHeld(() -> extend(newMicros));
    }

    private synchronized OptionalLong extend(long newMicros) {
        // Counted from before the write, so that the holder's time is up before anyone who watches thinks so.
        long start = System.nanoTime();
        OptionalLong stored = log.change(taken.tag(), key, newMicros, taken.fields());
        if (stored.isPresent()) {
            key = stored.getAsLong();
            startNanos = start;
            micros = newMicros;
        }
        return stored;
    }

    private void whileHeld(Supplier<OptionalLong> write) {
        if (endedBy != null) {
            throw new IllegalStateException("The lease was already ended by " + endedBy);
        }
        try {
            if (TimeUnit.NANOSECONDS.toMicros(System.nanoTime() - startNanos) >= micros
                    || write.get().isEmpty()) {
                throw new LeaseLostException();
            }
        } catch (DripOutcomeUnknownException e) {
            endedBy = "a call whose outcome is unknown";
            throw e;
        }
    }
}
