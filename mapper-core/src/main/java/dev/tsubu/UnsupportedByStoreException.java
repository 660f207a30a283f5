package dev.tsubu;

import org.jspecify.annotations.Nullable;

/** The store or its format cannot do what was asked. Nothing was written. */
public final class UnsupportedByStoreException extends MapperException {
    private static final long serialVersionUID = 1L;

    /** Creates an exception that is about no one row. */
    public UnsupportedByStoreException(String message) {
        super(message, null, null);
    }

    /** Creates an exception with the key of its row and its cause, where there are any. */
    public UnsupportedByStoreException(String message, @Nullable Object key, @Nullable Throwable cause) {
        super(message, key, cause);
    }
}
