package dev.tsubu.drip;

import org.jspecify.annotations.Nullable;

/** Stored bytes are damaged. The message names the file and the offset; the bytes are left as they are. */
public final class DripCorruptException extends DripException {
    private static final long serialVersionUID = 1L;

    /** Creates the exception. */
    public DripCorruptException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
