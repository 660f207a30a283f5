package dev.tsubu.drip;

import org.jspecify.annotations.Nullable;

/** A call on a {@link Drip} failed. Messages never hold values, tags or passwords. */
public class DripException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** Creates the exception. */
    public DripException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
