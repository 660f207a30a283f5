package dev.tsubu;

import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The stored bytes do not fit the schema. They are left untouched. */
public final class CorruptRowException extends MapperException {
    private static final long serialVersionUID = 1L;

    private final long position;

    /** Creates an exception that is about no one row. */
    public CorruptRowException(String message) {
        this(message, null, null);
    }

    /** Creates an exception with the key of its row and its cause, where there are any. */
    public CorruptRowException(String message, @Nullable Object key, @Nullable Throwable cause) {
        super(message, key, cause);
        this.position = 0;
    }

    /** Creates the exception for a change that does not decode. */
    public CorruptRowException(CorruptRowException cause, long position) {
        super(
                cause.getMessage() + ", in the change at position " + position,
                cause.key().orElse(null),
                cause);
        this.position = position;
    }

    /** Returns the change's position if it came from a history or a feed. To skip it, ask for the changes after that. */
    public OptionalLong position() {
        return position == 0 ? OptionalLong.empty() : OptionalLong.of(position);
    }
}
