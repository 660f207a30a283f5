package dev.tsubu.internal.index.query;

import dev.tsubu.internal.index.IndexCatalog;
import dev.tsubu.internal.index.definition.Index;
import dev.tsubu.internal.index.query.OrderedFinder.Range;
import dev.tsubu.internal.row.Rows;
import dev.tsubu.internal.store.Store;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one or more values of an ordered index, and what it takes to read them.
 *
 * @param values the texts of the indexed values, which may repeat
 * @param sorts the sort values that the rows must have, in the order of their bytes, or null for any
 */
record Group<K, R>(
        Rows<K, R> rows,
        Store store,
        IndexCatalog catalog,
        Pruner<K, R> pruner,
        Index index,
        List<String> values,
        @Nullable NavigableSet<byte[]> sorts) {

    Group<K, R> plus(List<String> more) {
        List<String> all = new ArrayList<>(values);
        all.addAll(more);
        return new Group<>(rows, store, catalog, pruner, index, all, sorts);
    }

    Group<K, R> among(NavigableSet<byte[]> only) {
        return new Group<>(rows, store, catalog, pruner, index, values, only);
    }

    /** Returns the parts of the ordered sets that hold the group's members in a range. No two share a member. */
    List<Slice> slices(Range range) {
        List<Range> parts =
                sorts == null ? List.of(range) : sorts.stream().map(range::at).toList();
        return values.stream()
                .distinct()
                .flatMap(value ->
                        parts.stream().filter(part -> !part.isEmpty()).map(part -> new Slice(index, value, part)))
                .toList();
    }

    /** Returns whether a position has one of the group's sort values. */
    boolean allows(byte[] position) {
        if (sorts == null) {
            return true;
        }
        byte[] nearest = sorts.floor(position);
        return nearest != null && Range.ALL.at(nearest).contains(position);
    }

    /** Returns whether one row can have several of the group's members. */
    boolean overlaps() {
        return values.size() > 1 && index.isOverCollection();
    }

    /** Returns what ties a cursor to this group: the names of its ordered sets. */
    byte[] name() {
        ByteArrayOutputStream name = new ByteArrayOutputStream();
        values.stream().distinct().sorted().forEach(value -> name.writeBytes(index.keyOf(value)));
        return name.toByteArray();
    }
}
