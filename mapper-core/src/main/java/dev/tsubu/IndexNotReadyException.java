package dev.tsubu;

import org.jspecify.annotations.Nullable;

/** An index does not cover the existing rows yet, or is being dropped. */
public final class IndexNotReadyException extends MapperException {
    private static final long serialVersionUID = 1L;

    /** Creates an exception that is about no one row. */
    public IndexNotReadyException(String message) {
        super(message, null, null);
    }

    /** Creates an exception with the key of its row and its cause, where there are any. */
    public IndexNotReadyException(String message, @Nullable Object key, @Nullable Throwable cause) {
        super(message, key, cause);
    }
}
