package dev.tsubu;

import org.jspecify.annotations.Nullable;

/** A key, a row or an expiry is past a stated limit. No row was changed. */
public final class LimitExceededException extends MapperException {
    private static final long serialVersionUID = 1L;

    /** Creates an exception that is about no one row. */
    public LimitExceededException(String message) {
        super(message, null, null);
    }

    /** Creates an exception with the key of its row and its cause, where there are any. */
    public LimitExceededException(String message, @Nullable Object key, @Nullable Throwable cause) {
        super(message, key, cause);
    }
}
