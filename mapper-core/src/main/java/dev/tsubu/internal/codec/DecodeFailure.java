package dev.tsubu.internal.codec;

import dev.tsubu.CorruptRowException;
import org.jspecify.annotations.Nullable;

/** A failure on its way out of a codec, which gathers the path of columns that it passes through. */
public final class DecodeFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private String path = "";
    private int id;

    private DecodeFailure(String problem, @Nullable Throwable cause) {
        super(problem, cause, false, false);
    }

    /** Wraps what a reader, a converter or a constructor threw when the reader stood at {@code position}. */
    public static DecodeFailure of(Throwable thrown, int position) {
        if (thrown instanceof DecodeFailure failure) {
            return failure;
        }
        if (thrown instanceof CorruptRowException) {
            return new DecodeFailure(String.valueOf(thrown.getMessage()), thrown.getCause());
        }
        // The message of a user's exception may quote the row, so it stays in the cause.
        String problem = "a converter or constructor threw " + thrown.getClass().getName();
        return new DecodeFailure(problem + " (at byte " + position + ")", thrown);
    }

    /** Notes the column that holds the failure, from the innermost outwards. An id of 0 is none. */
    public void passThrough(String column, int columnId) {
        if (path.isEmpty()) {
            path = column;
            id = columnId;
        } else {
            path = column + "." + path;
        }
    }

    /** Returns what the caller of a schema sees. */
    public CorruptRowException toCorruptRow(String table, @Nullable Object key) {
        String subject = path.isEmpty() ? "a row" : "column " + path + (id > 0 ? " (id " + id + ")" : "");
        return new CorruptRowException(
                "Cannot decode " + subject + " of table '" + table + "': " + getMessage(), key, getCause());
    }
}
