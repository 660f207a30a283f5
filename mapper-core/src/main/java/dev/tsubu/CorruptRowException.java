package dev.tsubu;

import org.jspecify.annotations.Nullable;

/** The stored bytes do not fit the schema. They are left untouched. */
public final class CorruptRowException extends MapperException {
    private static final long serialVersionUID = 1L;

    /** Creates an exception that is about no one row. */
    public CorruptRowException(String message) {
        super(message, null, null);
    }

    /** Creates an exception with the key of its row and its cause, where there are any. */
    public CorruptRowException(String message, @Nullable Object key, @Nullable Throwable cause) {
        super(message, key, cause);
    }
}
