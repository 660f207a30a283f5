package dev.tsubu.driver.drip.internal;

import dev.tsubu.CorruptRowException;
import dev.tsubu.MapperException;
import dev.tsubu.OutcomeUnknownException;
import dev.tsubu.StoreUnavailableException;
import dev.tsubu.drip.Compactor;
import dev.tsubu.drip.Drip;
import dev.tsubu.drip.DripCorruptException;
import dev.tsubu.drip.DripException;
import dev.tsubu.drip.DripOutcomeUnknownException;
import dev.tsubu.drip.DripUnsupportedException;
import dev.tsubu.drip.Latest;
import dev.tsubu.drip.WriteOutcome;
import dev.tsubu.spi.Deadline;
import java.time.Duration;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A Drip in the mapper's terms: calls have deadlines, and fail with the mapper's exceptions. */
final class Connection {
    /** The size at which a page of a scan, a history or a feed ends. */
    static final int PAGE_BYTES = 4 << 20;

    // A probe stores a row of a fair size that has expired, so that no read finds it and compaction drops it.
    private static final int PROBE_BYTES = 4 << 10;
    private static final long LONG_AGO = 0;

    private final Drip drip;
    private final boolean owned;
    private final Compactor compactor;
    private volatile boolean writeFailed;
    private volatile boolean closed;

    Connection(Drip drip, boolean owned, Compactor compactor) {
        this.drip = drip;
        this.owned = owned;
        this.compactor = compactor;
    }

    <T> T call(Deadline deadline, Function<Drip, T> call) {
        if (closed) {
            throw new StoreUnavailableException("The Drip driver is closed");
        }
        long remaining = deadline.remainingNanos();
        if (remaining == 0) {
            throw new StoreUnavailableException("The time ran out before the next call to Drip");
        }
        try {
            return call.apply(drip.withTimeout(Duration.ofNanos(remaining)));
        } catch (DripException e) {
            throw translate(e);
        }
    }

    /** Makes a call that appends, and notes whether it failed. */
    List<WriteOutcome> write(Deadline deadline, Function<Drip, List<WriteOutcome>> call) {
        List<WriteOutcome> outcomes = call(deadline, call);
        for (WriteOutcome outcome : outcomes) {
            if (outcome.failure() != null && !(outcome.failure() instanceof DripUnsupportedException)) {
                writeFailed = true;
            }
        }
        return outcomes;
    }

    /**
     * Throws unless the Drip takes writes. A Drip keeps every entry, so this as a rule offers one whose condition cannot
     * hold. Only a real entry shows that a full disk has room again, so after a failed {@link #write} it stores one.
     */
    void probeWrites(String rowTag, Deadline deadline) {
        if (writeFailed) {
            call(deadline, drip -> drip.write(Layout.value(new byte[PROBE_BYTES], LONG_AGO), rowTag));
            writeFailed = false;
        } else {
            List<Latest> never = List.of(new Latest(rowTag, Drip.MAX_KEY));
            call(deadline, drip -> drip.writeIfLatest(never, new byte[0], rowTag));
        }
    }

    /** Makes a call whose result may end early, once it has {@link #PAGE_BYTES}. */
    <T> List<T> page(Deadline deadline, Function<Drip, List<T>> call) {
        return call(deadline, view -> call.apply(view.withPageBytes(PAGE_BYTES)));
    }

    void warnTo(BiConsumer<String, @Nullable Throwable> listener) {
        compactor.warnTo(listener);
    }

    void close() {
        closed = true;
        // The Drip first, which cuts a compaction short.
        try (compactor) {
            if (owned) {
                drip.close();
            }
        }
    }

    static MapperException translate(DripException failure) {
        return failure instanceof DripOutcomeUnknownException
                ? new OutcomeUnknownException(String.valueOf(failure.getMessage()), null, failure)
                : noRowChanged(failure);
    }

    /** Translates a failure that has changed no row, whatever its own outcome. */
    static MapperException noRowChanged(DripException failure) {
        String message = String.valueOf(failure.getMessage());
        return failure instanceof DripCorruptException
                ? new CorruptRowException(message, null, failure)
                : new StoreUnavailableException(message, null, failure);
    }
}
