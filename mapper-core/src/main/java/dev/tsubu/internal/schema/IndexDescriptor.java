package dev.tsubu.internal.schema;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A unique or an ordered index.
 *
 * @param columns those to match; none for an order over the whole table
 * @param orderBy the column that sorts an ordered index, or null to sort by the row's key
 * @param finder the name of its finder, which plays no part in what is stored; null if it goes by its one column
 */
public record IndexDescriptor(
        List<ColumnPath> columns,
        boolean unique,
        boolean ignoreCase,
        @Nullable ColumnPath orderBy,
        @Nullable String finder) {

    /** Returns the columns that it matches, and then the one that sorts it. */
    public List<ColumnPath> paths() {
        return Stream.concat(columns.stream(), Stream.ofNullable(orderBy)).toList();
    }

    /** Returns what decides its entries. */
    public IndexDescriptor withoutFinder() {
        return new IndexDescriptor(columns, unique, ignoreCase, orderBy, null);
    }

    /** Returns whether it matches one column of the row that holds one value, and is sorted by no embedded field. */
    public boolean isSimple(ModelDescriptor model) {
        return columns.size() == 1
                && paths().stream()
                        .map(model::indexed)
                        .allMatch(column -> column.path().keys().size() == 1 && !column.isCollection());
    }
}
