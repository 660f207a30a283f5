package dev.tsubu;

import org.jspecify.annotations.Nullable;

/** The row changed since its version was read, or a call lost races until its deadline. No row was changed. */
public final class ConflictException extends MapperException {
    private static final long serialVersionUID = 1L;

    /** Creates an exception that is about no one row. */
    public ConflictException(String message) {
        super(message, null, null);
    }

    /** Creates an exception with the key of its row and its cause, where there are any. */
    public ConflictException(String message, @Nullable Object key, @Nullable Throwable cause) {
        super(message, key, cause);
    }
}
