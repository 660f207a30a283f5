package dev.tsubu;

import org.jspecify.annotations.Nullable;

/** A schema breaks its lock file, or does not fit what the store holds. No row was changed. */
public final class SchemaMismatchException extends MapperException {
    private static final long serialVersionUID = 1L;

    /** Creates an exception that is about no one row. */
    public SchemaMismatchException(String message) {
        super(message, null, null);
    }

    /** Creates an exception with the key of its row and its cause, where there are any. */
    public SchemaMismatchException(String message, @Nullable Object key, @Nullable Throwable cause) {
        super(message, key, cause);
    }
}
