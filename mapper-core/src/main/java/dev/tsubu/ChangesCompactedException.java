package dev.tsubu;

import org.jspecify.annotations.Nullable;

/** A read of the change feed resumed in a range that was compacted, where it could miss a delete. */
public final class ChangesCompactedException extends MapperException {
    private static final long serialVersionUID = 1L;

    /** Creates an exception that is about no one row. */
    public ChangesCompactedException(String message) {
        super(message, null, null);
    }

    /** Creates an exception with the key of its row and its cause, where there are any. */
    public ChangesCompactedException(String message, @Nullable Object key, @Nullable Throwable cause) {
        super(message, key, cause);
    }
}
