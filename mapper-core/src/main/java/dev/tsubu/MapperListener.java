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

    /** Index maintenance has got through {@code done} rows or entries so far. */
    default void onProgress(String table, String operation, long done) {}
}
