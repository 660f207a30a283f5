package dev.tsubu.drip;

import org.jspecify.annotations.Nullable;

/** The thread was interrupted while it waited, and keeps its interrupt flag. Nothing was changed. */
public final class DripInterruptedException extends DripUnavailableException {
    private static final long serialVersionUID = 1L;

    /** Creates the exception. */
    public DripInterruptedException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
