package dev.tsubu.drip;

import org.jspecify.annotations.Nullable;

/** The {@link Drip} was closed before or during the call. Nothing was changed. */
public final class DripClosedException extends DripUnavailableException {
    private static final long serialVersionUID = 1L;

    /** Creates the exception. */
    public DripClosedException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
