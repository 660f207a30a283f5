package dev.tsubu.internal.format;

import dev.tsubu.spi.Item;
import dev.tsubu.spi.Write;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Translates between one table's native rows and what the store holds. The rest of core sees native rows only. */
public interface RowFormat {
    /** Returns what follows {@code model:} in the key of the row with these key parts. */
    String joinKey(List<String> parts);

    /** Reverses {@link #joinKey}, or throws {@link IllegalArgumentException} if no key of this table gives that text. */
    List<String> splitKey(String joined);

    /** Throws {@link IllegalArgumentException} if a row under this key could overwrite that of another key. */
    default void requireWritableKey(List<String> parts) {}

    /** Returns a stored value as a native row, or throws {@link dev.tsubu.CorruptRowException}. */
    byte[] toNative(Item stored);

    /**
     * Returns the plain put that stores a native row.
     *
     * @param base the stored value that the row is an update of, if any
     */
    Write toPut(byte[] key, byte[] row, @Nullable Item base);
}
