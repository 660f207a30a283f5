package dev.tsubu;

import org.jspecify.annotations.Nullable;

/** An insert found its key taken. No row was changed. */
public final class DuplicateKeyException extends MapperException {
    private static final long serialVersionUID = 1L;

    /** Creates an exception that is about no one row. */
    public DuplicateKeyException(String message) {
        super(message, null, null);
    }

    /** Creates an exception with the key of its row and its cause, where there are any. */
    public DuplicateKeyException(String message, @Nullable Object key, @Nullable Throwable cause) {
        super(message, key, cause);
    }
}
