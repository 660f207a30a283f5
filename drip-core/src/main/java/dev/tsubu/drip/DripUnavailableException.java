package dev.tsubu.drip;

import org.jspecify.annotations.Nullable;

/** The store could not serve the call: it is unreachable, full, locked or failed. Nothing was changed. */
public class DripUnavailableException extends DripException {
    private static final long serialVersionUID = 1L;

    /** Creates the exception. */
    public DripUnavailableException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
