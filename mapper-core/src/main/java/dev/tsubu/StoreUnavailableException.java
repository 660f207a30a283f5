package dev.tsubu;

import org.jspecify.annotations.Nullable;

/** The store could not be reached, or turned the call down. No row was changed, so it is safe to retry. */
public final class StoreUnavailableException extends MapperException {
    private static final long serialVersionUID = 1L;

    /** Creates an exception that is about no one row. */
    public StoreUnavailableException(String message) {
        super(message, null, null);
    }

    /** Creates an exception with the key of its row and its cause, where there are any. */
    public StoreUnavailableException(String message, @Nullable Object key, @Nullable Throwable cause) {
        super(message, key, cause);
    }
}
