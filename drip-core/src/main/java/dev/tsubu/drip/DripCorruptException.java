package dev.tsubu.drip;

import org.jspecify.annotations.Nullable;

/** Stored bytes are damaged, and are left as they are. For a directory, the message names the file and the offset. */
public final class DripCorruptException extends DripException {
    private static final long serialVersionUID = 1L;

    /** Creates the exception. */
    public DripCorruptException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
