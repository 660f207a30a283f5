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

    private final Drip drip;
    private final boolean owned;
    private final Compactor compactor;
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
