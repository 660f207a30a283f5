package dev.tsubu.internal.row;

import dev.tsubu.internal.msgpack.RawMap;
import dev.tsubu.internal.msgpack.RawValue;
import dev.tsubu.internal.msgpack.ValueKind;
import dev.tsubu.internal.schema.ColumnDescriptor;
import dev.tsubu.internal.schema.ModelDescriptor;
import dev.tsubu.internal.schema.StoredKey;
import dev.tsubu.internal.schema.StoredType;
import dev.tsubu.internal.schema.StructDescriptor;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Applies a change to a stored row, keeping all that this version of the schema does not understand. */
public final class RowMerge {
    private RowMerge() {}

    /**
     * Returns the row to store: declared columns in order, then unknown ones, and none of the mapper's negative keys.
     *
     * @param before the encoding of what {@code stored} decodes to
     * @param after the encoding of the changed row
     */
    public static byte[] merge(ModelDescriptor model, byte[] stored, byte[] before, byte[] after) {
        boolean understood = Arrays.equals(stored, before);
        if (understood && !model.versioned()) {
            return after;
        }
        RawMap row = understood ? RawMap.parse(after) : merge(model, model.row(), stored, before, after);
        row.entries().keySet().removeIf(key -> key.asStoredKey() instanceof StoredKey.Id id && id.id() < 0);
        return row.toBytes();
    }

    private static RawMap merge(
            ModelDescriptor model, StructDescriptor struct, byte[] stored, byte[] before, byte[] after) {
        RawMap unknown = RawMap.parse(stored);
        RawMap read = RawMap.parse(before);
        RawMap changed = RawMap.parse(after);
        RawMap merged = new RawMap();
        for (ColumnDescriptor column : struct.columns()) {
            RawValue key = RawValue.of(column.storedKey());
            RawValue kept = unknown.entries().remove(key);
            RawValue value = mergeColumn(
                    model,
                    column.type(),
                    kept,
                    read.entries().get(key),
                    changed.entries().get(key));
            if (value != null) {
                merged.entries().put(key, value);
            }
        }
        merged.entries().putAll(unknown.entries());
        return merged;
    }

    private static @Nullable RawValue mergeColumn(
            ModelDescriptor model,
            StoredType type,
            @Nullable RawValue stored,
            @Nullable RawValue before,
            @Nullable RawValue after) {
        if (Objects.equals(before, after)) {
            return stored;
        }
        if (stored != null
                && before != null
                && after != null
                && type instanceof StoredType.StructRef struct
                && Stream.of(stored, before, after).allMatch(value -> value.kind() == ValueKind.MAP)) {
            return RawValue.of(merge(model, model.struct(struct), stored.bytes(), before.bytes(), after.bytes())
                    .toBytes());
        }
        return after;
    }
}
