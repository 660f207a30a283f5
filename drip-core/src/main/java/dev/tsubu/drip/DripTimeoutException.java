package dev.tsubu.drip;

import org.jspecify.annotations.Nullable;

/** The time of a blocking read passed before enough entries had come. The store itself is well. */
public final class DripTimeoutException extends DripException {
    private static final long serialVersionUID = 1L;

    /** Creates the exception. */
    public DripTimeoutException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
