package dev.tsubu;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A failure of the mapper or its store. Each subclass says what the caller may assume afterwards.
 *
 * <p>Messages never hold keys, row contents or passwords, so they are safe to log; {@link #key()} gives the key.
 */
public abstract class MapperException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient @Nullable Object key;

    MapperException(String message, @Nullable Object key, @Nullable Throwable cause) {
        super(message, cause);
        this.key = key;
    }

    /** Returns the key of the row that the call failed on, if it was about one row. */
    public final Optional<Object> key() {
        return Optional.ofNullable(key);
    }
}
