package dev.tsubu;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Hears what a {@link Mapper} does, for metrics and logs. Without a listener, warnings go to the {@link System.Logger}
 * named {@code dev.tsubu}.
 *
 * <p>Methods run on the caller's thread or on one of the mapper's, so they must be quick and thread-safe. What they throw is ignored.
 */
public interface MapperListener {
    /**
     * A call has ended. A stream counts as one call for each batch that it reads.
     *
     * @param table the model's name, or that of the counters; empty for a transaction
     * @param operation the method's name, such as {@code putAll}; {@code find} or {@code query} for a finder; {@code
     *     transaction} for a whole transaction
     * @param failure what the call threw, or null
     */
    default void onCall(String table, String operation, Duration took, @Nullable Throwable failure) {}

    /**
     * Something went wrong that no caller was told of, such as a dead cache node or a failed clean-up.
     *
     * @param table the model's name; empty if it is about the whole store
     */
    default void onWarning(String table, String message, @Nullable Throwable cause) {}

    /** A transaction could not commit, and its function is about to run again. */
    default void onTransactionRetry() {}

    /**
     * The mapper's own threads have done one job of the upkeep of a table's indexes.
     *
     * @param job {@code expiry} for the look at expired rows, every few seconds; {@code repair} for adding entries that
     *     may be lost; {@code pass} for the slow pass, which ends at once if some process has made it of late
     * @param failure what first went wrong, or null. The job will be tried again
     */
    default void onUpkeep(String table, String job, Duration took, @Nullable Throwable failure) {}

    /** Index maintenance has got through {@code done} rows or entries so far. */
    default void onProgress(String table, String operation, long done) {}
}
