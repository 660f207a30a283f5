package dev.tsubu.internal.index.maintenance;

import dev.tsubu.CorruptRowException;
import dev.tsubu.internal.index.definition.RowValues;
import dev.tsubu.internal.msgpack.RawMap;
import dev.tsubu.internal.msgpack.RawValue;
import dev.tsubu.internal.row.RowKey;
import dev.tsubu.internal.row.Rows;
import dev.tsubu.internal.row.StoredRow;
import dev.tsubu.internal.row.merge.RowMerge;
import dev.tsubu.internal.schema.ColumnDescriptor;
import dev.tsubu.internal.schema.IndexedColumn;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the indexed columns whose stored value is not what the row reads as, because a constructor or a converter has
 * begun to normalise or derive them. Indexes go by stored values, so a finder would miss such a row.
 */
final class OutdatedColumns<K, R> {
    private final Rows<K, R> rows;
    private final List<IndexedColumn> columns;

    OutdatedColumns(Rows<K, R> rows) {
        this.rows = rows;
        this.columns = rows.model().indexedColumns().stream()
                .filter(column -> !column.root().key())
                .toList();
    }

    /**
     * Returns the row with those columns as they read, or null if it has none.
     *
     * @throws IllegalStateException if a column would read differently yet again
     */
    byte @Nullable [] respelled(StoredRow<K, R> row) {
        Map<ColumnDescriptor, RawValue> outdated;
        try {
            outdated = outdatedIn(row.key(), row.bytes());
        } catch (CorruptRowException unreadable) {
            // No value of it reads at all. It is indexed by what it stores, for the release that can read it.
            return null;
        }
        if (outdated.isEmpty()) {
            return null;
        }
        RawMap map = RawMap.parse(row.bytes());
        outdated.forEach((column, value) -> map.put(column.storedKey(), value));
        byte[] respelled = map.toBytes();
        Set<ColumnDescriptor> unsettled = outdatedIn(row.key(), respelled).keySet();
        if (!unsettled.isEmpty()) {
            throw new IllegalStateException(
                    "Cannot rebuild the indexes of table '" + rows.model().name() + "': a"
                            + " constructor or a converter changes column "
                            + unsettled.iterator().next().name() + " at every"
                            + " read, so no stored value could be found. No index was marked ready");
        }
        return respelled;
    }

    private Map<ColumnDescriptor, RawValue> outdatedIn(RowKey<K> key, byte[] row) {
        RowValues stored = RowValues.of(rows, key, row);
        RowValues read = RowValues.of(rows, key, rows.encodeToStore(rows.decode(key, row)));
        Map<ColumnDescriptor, RawValue> outdated = new LinkedHashMap<>();
        for (IndexedColumn column : columns) {
            ColumnDescriptor root = column.root();
            RawValue was = Objects.requireNonNullElse(stored.get(root), RawValue.NIL);
            // As sets: a constructor may well put the same elements in another order.
            if (!new HashSet<>(stored.valuesOf(column)).equals(new HashSet<>(read.valuesOf(column)))
                    && !RowMerge.holdsUnknown(rows.model(), root.type(), was)) {
                outdated.put(root, Objects.requireNonNullElse(read.get(root), RawValue.NIL));
            }
        }
        return outdated;
    }
}
