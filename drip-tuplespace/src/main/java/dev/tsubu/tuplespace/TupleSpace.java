package dev.tsubu.tuplespace;

import dev.tsubu.drip.CompactionRule;
import dev.tsubu.drip.Compactor;
import dev.tsubu.drip.Drip;
import dev.tsubu.drip.DripClosedException;
import dev.tsubu.drip.DripCompactedException;
import dev.tsubu.drip.DripInterruptedException;
import dev.tsubu.drip.DripOutcomeUnknownException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A bag of tuples, shared by all who open its name on one {@link Drip}. Thread-safe; it starts no thread.
 *
 * <p>A tuple is taken on a {@link Lease}, and returns to the space if that runs out. So delivery is at least once, in no
 * promised order. Every call sees all that was acknowledged before it began, in any process.
 *
 * <p>Calls fail with the Drip's exceptions. When the reply to a write is lost, the space tries for five seconds to learn
 * what became of it, and throws {@link DripOutcomeUnknownException} only if it cannot. Nothing is ever stored twice. A
 * waiting call that is interrupted throws {@link DripInterruptedException}.
 *
 * <p>Spaces use tags that start with {@code tsubu.}, so give your own entries others.
 */
public final class TupleSpace implements AutoCloseable {
    // The Drip stays open, so a waiter must look up now and then to see the space closed.
    private static final long WAIT_SLICE_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final SpaceLog log;
    private volatile Replica replica;
    private volatile boolean closed;

    private TupleSpace(SpaceLog log) {
        this.log = log;
        this.replica = new Replica(log);
    }

    /**
     * Opens a space, which is empty if it is new. This reads its live tuples into memory, and none of its history.
     *
     * @throws IllegalArgumentException if the name is empty
     */
    public static TupleSpace open(Drip drip, String name) {
        return new TupleSpace(new SpaceLog(drip, name));
    }

    /**
     * Returns the rule for a {@link Compactor} or {@link Drip#compact} that lets go of the completed tuples and past states of every space, and
     * of nothing else. Open spaces and their leases carry on.
     */
    public static CompactionRule compactionRule() {
        return SpaceLog::isObsolete;
    }

    /**
     * Adds a tuple, even if an equal one is there.
     *
     * @param fields each null, a Boolean, a Byte, Short, Integer or Long, a Double, a String or a {@code byte[]}
     * @throws IllegalArgumentException if a field is anything else, or the tuple exceeds {@link Drip#MAX_VALUE_BYTES}
     */
    public void write(@Nullable Object... fields) {
        checkOpen();
        log.add(Fields.tuple(fields));
    }

    /**
     * Returns a matching tuple that is not leased, and leaves it in the space. Its integers are {@link Long}s.
     *
     * @param wait how long to wait for one; zero only looks
     */
    public Optional<List<@Nullable Object>> read(Template template, Duration wait) {
        return await(template, wait, tuple -> Optional.of(Fields.copy(tuple.fields())));
    }

    /** Returns every matching tuple that is not leased, in any order. */
    public List<List<@Nullable Object>> readAll(Template template) {
        return look(template, Integer.MAX_VALUE).matches().stream()
                .map(tuple -> Fields.copy(tuple.fields()))
                .toList();
    }

    /**
     * Takes a matching tuple, which nobody else then sees until the lease ends.
     *
     * @param lease how long the caller has to finish with it
     * @param wait how long to wait for one; zero only looks
     * @throws IllegalArgumentException unless {@code lease} is longer than zero
     */
    public Optional<Lease> take(Template template, Duration lease, Duration wait) {
        long micros = Lease.micros(lease);
        return await(template, wait, tuple -> Lease.acquire(log, tuple, micros));
    }

    /**
     * Makes later calls, and within a second those that wait, throw {@link DripClosedException}. The Drip stays open,
     * and leases stay good, so workers can finish what they hold.
     */
    @Override
    public void close() {
        closed = true;
    }

    private <T> Optional<T> await(Template template, Duration wait, Function<LiveTuple, Optional<T>> claim) {
        long start = System.nanoTime();
        long waitNanos = Math.max(0, TimeUnit.NANOSECONDS.convert(wait));
        while (true) {
            Look look = look(template, 1);
            if (!look.matches().isEmpty()) {
                LiveTuple match = look.matches().get(0);
                Optional<T> claimed = claim.apply(match);
                if (claimed.isPresent()) {
                    return claimed;
                }
                // Its next entry usually says so, but none comes if someone compacted a live tuple away.
                look.replica().forget(match);
                continue;
            }
            long left = waitNanos - (System.nanoTime() - start);
            if (left <= 0) {
                return Optional.empty();
            }
            long nanos =
                    Math.min(Math.min(left, WAIT_SLICE_NANOS), look.replica().nanosToNextExpiry());
            try {
                log.read(look.position(), 1, Duration.ofNanos(nanos));
            } catch (DripCompactedException e) {
                replica = new Replica(log);
            }
        }
    }

    private Look look(Template template, int limit) {
        while (true) {
            checkOpen();
            Replica current = replica;
            try {
                long position = current.catchUp();
                return new Look(current, position, current.find(template, limit));
            } catch (DripCompactedException e) {
                replica = new Replica(log);
            }
        }
    }

    private void checkOpen() {
        if (closed) {
            throw new DripClosedException("The tuple space is closed", null);
        }
    }

    /** The matches in a replica that had got at least to {@code position}. */
    private record Look(Replica replica, long position, List<LiveTuple> matches) {}
}
