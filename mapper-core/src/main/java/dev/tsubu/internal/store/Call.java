package dev.tsubu.internal.store;

import dev.tsubu.CorruptRowException;
import dev.tsubu.LimitExceededException;
import dev.tsubu.MapperException;
import dev.tsubu.OutcomeUnknownException;
import dev.tsubu.StoreUnavailableException;
import dev.tsubu.UnsupportedByStoreException;
import dev.tsubu.spi.Deadline;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One call of a table's method: its deadline, and the words for its failures. For one thread. */
public final class Call {
    private final String kind;
    private final String table;
    private final String operation;
    private final @Nullable Object key;
    private final Duration timeout;
    private final Runnable betweenBatches;
    private Deadline deadline;

    Call(String table, String operation, @Nullable Object key, Duration timeout, Runnable betweenBatches) {
        this("table", table, operation, key, timeout, betweenBatches);
    }

    Call(String kind, String table, String operation, @Nullable Object key, Duration timeout, Runnable betweenBatches) {
        this.kind = kind;
        this.betweenBatches = betweenBatches;
        this.table = table;
        this.operation = operation;
        this.key = key;
        this.timeout = timeout;
        this.deadline = Deadline.after(timeout);
    }

    public String operation() {
        return operation;
    }

    public Deadline deadline() {
        return deadline;
    }

    /** Gives the next batch a deadline of its own. */
    public void nextBatch() {
        betweenBatches.run();
        deadline = Deadline.after(timeout);
    }

    /** Starts a part of this call that is about one table, and has a deadline of its own. */
    public Call step(String stepTable) {
        return new Call(stepTable, operation, key, timeout, betweenBatches);
    }

    /** Counts time that was spent {@link #offTheClock} against this call after all. */
    public void spend(Duration time) {
        deadline = deadline.plus(time.negated());
    }

    /** Runs the user's function, or work with deadlines of its own, without using up this call's time. */
    public <T> T offTheClock(Supplier<T> work) {
        long left = deadline.remainingNanos();
        try {
            return work.get();
        } finally {
            deadline = Deadline.after(Duration.ofNanos(left));
        }
    }

    /** Returns a message that names this call. */
    public String message(String problem) {
        return operation + (table.isEmpty() ? "" : " on " + kind + " '" + table + "'") + " failed: " + problem;
    }

    /** Returns a driver's failure with the table, the operation and what the caller may assume. */
    public MapperException explain(MapperException failure) {
        return explain(failure, key);
    }

    /** Returns a driver's failure of one row of a batch. */
    public MapperException explain(MapperException failure, @Nullable Object rowKey) {
        String message = message(String.valueOf(failure.getMessage()));
        if (failure instanceof OutcomeUnknownException) {
            return new OutcomeUnknownException(
                    message + ". The write may or may not have been applied", rowKey, failure);
        }
        if (failure instanceof StoreUnavailableException) {
            return harmless(failure, rowKey);
        }
        if (failure instanceof LimitExceededException) {
            return new LimitExceededException(message, rowKey, failure);
        }
        if (failure instanceof UnsupportedByStoreException) {
            return new UnsupportedByStoreException(message, rowKey, failure);
        }
        return failure instanceof CorruptRowException ? new CorruptRowException(message, rowKey, failure) : failure;
    }

    /** Returns the failure of a step that changes no row, so that its own outcome does not matter to the caller. */
    public MapperException explainSideStep(MapperException failure) {
        return failure instanceof OutcomeUnknownException ? harmless(failure, key) : explain(failure);
    }

    /** Returns the failure of a caller that was interrupted while no write was under way. */
    public StoreUnavailableException interrupted() {
        return new StoreUnavailableException(message("the thread was interrupted. No row was changed"), key, null);
    }

    private StoreUnavailableException harmless(MapperException failure, @Nullable Object rowKey) {
        return new StoreUnavailableException(message(failure.getMessage() + ". No row was changed"), rowKey, failure);
    }
}
