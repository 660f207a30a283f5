package dev.tsubu.internal.schema;

import java.util.List;
import java.util.Optional;

/**
 * The columns of a model or of an embedded type, in declaration order, and the stored keys it has retired.
 *
 * @param isClass whether it is a class, whose fields keep their initial values where a row lacks their columns
 */
public record StructDescriptor(
        boolean ignoreNull, boolean isClass, List<ColumnDescriptor> columns, List<StoredKey> retired) {
    /** Returns the column that is stored under {@code key}. */
    public Optional<ColumnDescriptor> column(StoredKey key) {
        return columns.stream().filter(column -> column.storedKey().equals(key)).findFirst();
    }

    public List<ColumnDescriptor> keyColumns() {
        return columns.stream().filter(ColumnDescriptor::key).toList();
    }

    public List<ColumnDescriptor> valueColumns() {
        return columns.stream().filter(column -> !column.key()).toList();
    }
}
