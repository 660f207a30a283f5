package dev.tsubu.drip;

import org.jspecify.annotations.Nullable;

/** The Drip's server is of a release that lacks this call. Nothing was changed. */
public final class DripUnsupportedException extends DripUnavailableException {
    private static final long serialVersionUID = 1L;

    /** Creates the exception. */
    public DripUnsupportedException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
