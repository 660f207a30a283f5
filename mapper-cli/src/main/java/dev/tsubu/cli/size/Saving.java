package dev.tsubu.cli.size;

import dev.tsubu.internal.msgpack.RawValue;
import dev.tsubu.internal.msgpack.ValueKind;
import dev.tsubu.internal.schema.ColumnDescriptor;
import dev.tsubu.internal.schema.ModelDescriptor;
import dev.tsubu.internal.schema.StoredType;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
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
        return type.accept(new StoredType.Visitor<Saving>() {
            @Override
            public Saving scalar(StoredType.Scalar scalar) {
                return NONE;
            }

            @Override
            public Saving list(StoredType.ListOf list) {
                return ofElements(model, list.element(), value);
            }

            @Override
            public Saving set(StoredType.SetOf set) {
                return ofElements(model, set.element(), value);
            }

            @Override
            public Saving map(StoredType.MapOf map) {
                return ofPairs(
                        partsOf(value, ValueKind.MAP),
                        (key, part) -> inside(model, map.key(), key).plus(inside(model, map.value(), part)));
            }

            @Override
            public Saving enumeration(StoredType.EnumRef ref) {
                return ofName(value);
            }

            @Override
            public Saving struct(StoredType.StructRef ref) {
                return ofPairs(
                        partsOf(value, ValueKind.MAP),
                        (key, part) -> ofEntry(model, Sizes.columnOf(model.struct(ref), key), key, part));
            }

            @Override
            public Saving sealed(StoredType.SealedRef ref) {
                return ofPairs(
                        partsOf(value, ValueKind.ARRAY),
                        (id, columns) -> Optional.ofNullable(id.asStoredKey())
                                .flatMap(model.sealed(ref)::subtype)
                                .map(subtype -> inside(model, subtype.struct(), columns))
                                .orElse(NONE));
            }
        });
    }

    private static Saving ofElements(ModelDescriptor model, StoredType element, RawValue array) {
        return partsOf(array, ValueKind.ARRAY).stream()
                .map(part -> inside(model, element, part))
                .reduce(NONE, Saving::plus);
    }

    private static Saving ofPairs(List<RawValue> parts, BiFunction<RawValue, RawValue, Saving> ofPair) {
        Saving total = NONE;
        for (int i = 1; i < parts.size(); i += 2) {
            total = total.plus(ofPair.apply(parts.get(i - 1), parts.get(i)));
        }
        return total;
    }

    private static List<RawValue> partsOf(RawValue value, ValueKind expected) {
        return value.kind() == expected ? value.parts() : List.of();
    }
}
