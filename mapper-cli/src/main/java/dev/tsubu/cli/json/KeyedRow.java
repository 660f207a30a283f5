package dev.tsubu.cli.json;

import dev.tsubu.cli.store.RawRow;
import java.util.Arrays;
import java.util.List;

/**
 * A native row apart from any store.
 *
 * @param key the unescaped parts of its key
 * @param expiresAt as in {@link RawRow}
 */
@SuppressWarnings("ArrayRecordComponent") // Compared by isSameRow.
public record KeyedRow(List<String> key, byte[] value, long expiresAt) {
    boolean isSameRow(KeyedRow other) {
        return key.equals(other.key) && Arrays.equals(value, other.value);
    }
}
