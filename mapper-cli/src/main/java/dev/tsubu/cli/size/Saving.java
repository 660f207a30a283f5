package dev.tsubu.cli.size;

import dev.tsubu.cli.json.Containers;
import dev.tsubu.internal.msgpack.RawValue;
import dev.tsubu.internal.msgpack.ValueKind;
import dev.tsubu.internal.schema.ColumnDescriptor;
import dev.tsubu.internal.schema.ModelDescriptor;
import dev.tsubu.internal.schema.StoredType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The bytes that ids in place of names would save, that leaving out nulls would, and that both together would. */
record Saving(long renames, long nulls, long both) {
    static final Saving NONE = new Saving(0, 0, 0);

    /**
     * Returns what one entry of a map of columns could save, with all that is inside it. A new id takes one byte.
     *
     * @param column null if the entry is not known, and so neither is the meaning of the maps inside it
     */
    static Saving ofEntry(
            @Nullable ModelDescriptor model, @Nullable ColumnDescriptor column, RawValue key, RawValue value) {
        Saving name = ofName(key);
        if (value.kind() == ValueKind.NIL && (column == null || column.defaultValue() == null)) {
            long entry = key.bytes().length + 1L;
            return new Saving(name.renames, entry, entry);
        }
        return model == null || column == null ? name : name.plus(inside(model, column.type(), value));
    }

    Saving plus(Saving other) {
        return new Saving(renames + other.renames, nulls + other.nulls, both + other.both);
    }

    private static Saving ofName(RawValue name) {
        long saved = name.kind() == ValueKind.STRING ? name.bytes().length - 1 : 0;
        return new Saving(saved, 0, saved);
    }

    private static Saving inside(ModelDescriptor model, StoredType type, RawValue value) {
        if (value.kind() != ValueKind.MAP && value.kind() != ValueKind.ARRAY) {
            return type instanceof StoredType.EnumRef ? ofName(value) : NONE;
        }
        List<RawValue> parts = Containers.partsOf(value);
        Saving total = NONE;
        for (int i = 0; i < parts.size(); i++) {
            RawValue part = parts.get(i);
            if (type instanceof StoredType.ListOf list) {
                total = total.plus(inside(model, list.element(), part));
            } else if (type instanceof StoredType.SetOf set) {
                total = total.plus(inside(model, set.element(), part));
            } else if (type instanceof StoredType.MapOf map) {
                total = total.plus(inside(model, i % 2 == 0 ? map.key() : map.value(), part));
            } else if (type instanceof StoredType.StructRef ref && value.kind() == ValueKind.MAP && i % 2 == 1) {
                RawValue key = parts.get(i - 1);
                total = total.plus(ofEntry(model, Sizes.columnOf(model.struct(ref), key), key, part));
            }
        }
        return total;
    }
}
