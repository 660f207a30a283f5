package dev.tsubu.internal.row;

import dev.tsubu.internal.msgpack.RawMap;
import dev.tsubu.internal.schema.IndexedColumn;
import dev.tsubu.internal.schema.ModelDescriptor;
import dev.tsubu.internal.schema.StoredKey;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a converter that gives another result each time, as one that salts does, where Tsubu looks rows up by the
 * result. No lookup would find such a row, and no uniqueness would hold.
 */
public final class StableEncoding {
    private StableEncoding() {}

    /** Compares the indexed and sort columns in two encodings of one row. */
    static void requireIndexed(ModelDescriptor model, byte[] row, byte[] again) {
        if (!Arrays.equals(row, again)) {
            RawMap first = RawMap.parse(row);
            RawMap second = RawMap.parse(again);
            for (IndexedColumn column : model.indexedColumns()) {
                StoredKey root = column.root().storedKey();
                require(
                        model,
                        column.name(),
                        new HashSet<>(column.valuesIn(first.get(root))),
                        new HashSet<>(column.valuesIn(second.get(root))));
            }
        }
    }

    /** Compares two encodings of one value of a column. */
    public static void require(ModelDescriptor model, String column, @Nullable Object value, @Nullable Object again) {
        if (!Objects.equals(value, again)) {
            throw new IllegalStateException("Cannot look up rows of table '" + model.name() + "' by column "
                    + column + ": its converter gives another result each time, as one that adds a salt does."
                    + " Use a column that holds a keyed hash of the value instead. No row was changed");
        }
    }
}
