package dev.tsubu.drip;

import org.jspecify.annotations.Nullable;

/** A write was begun and not confirmed. It takes effect once or not at all, perhaps later still. */
public final class DripOutcomeUnknownException extends DripException {
    private static final long serialVersionUID = 1L;

    /** Creates the exception. */
    public DripOutcomeUnknownException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
