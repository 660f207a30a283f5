package dev.tsubu.driver.drip.internal;

import dev.tsubu.MapperException;
import dev.tsubu.OutcomeUnknownException;
import dev.tsubu.StoreUnavailableException;
import dev.tsubu.drip.Drip;
import dev.tsubu.drip.DripException;
import dev.tsubu.drip.DripOutcomeUnknownException;
import dev.tsubu.spi.Deadline;
import java.time.Duration;
import java.util.function.Function;

/** A Drip in the mapper's terms: calls have deadlines, and fail with the mapper's exceptions. */
final class Connection {
    private final Drip drip;
    private final boolean owned;
    private volatile boolean closed;

    Connection(Drip drip, boolean owned) {
        this.drip = drip;
        this.owned = owned;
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

    void close() {
        closed = true;
        if (owned) {
            drip.close();
        }
    }

    static MapperException translate(DripException failure) {
        return failure instanceof DripOutcomeUnknownException
                ? new OutcomeUnknownException(String.valueOf(failure.getMessage()), null, failure)
                : unavailable(failure);
    }

    static StoreUnavailableException unavailable(DripException failure) {
        return new StoreUnavailableException(String.valueOf(failure.getMessage()), null, failure);
    }
}
