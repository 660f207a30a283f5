package dev.tsubu.internal.schema;

import java.util.List;

/** The stored keys that lead to a column: one of the row, and then one of each embedded type on the way. */
public record ColumnPath(List<StoredKey> keys) {
    public static ColumnPath of(StoredKey... keys) {
        return new ColumnPath(List.of(keys));
    }
}
