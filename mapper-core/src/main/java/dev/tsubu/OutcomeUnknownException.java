package dev.tsubu;

import org.jspecify.annotations.Nullable;

/** A write was sent and no answer came. It takes effect once or not at all, perhaps later still. */
public final class OutcomeUnknownException extends MapperException {
    private static final long serialVersionUID = 1L;

    /** Creates an exception that is about no one row. */
    public OutcomeUnknownException(String message) {
        super(message, null, null);
    }

    /** Creates an exception with the key of its row and its cause, where there are any. */
    public OutcomeUnknownException(String message, @Nullable Object key, @Nullable Throwable cause) {
        super(message, key, cause);
    }
}
