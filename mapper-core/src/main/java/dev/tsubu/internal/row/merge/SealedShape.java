package dev.tsubu.internal.row.merge;

import dev.tsubu.internal.msgpack.RawValue;
import dev.tsubu.internal.schema.ColumnDescriptor;
import dev.tsubu.internal.schema.SealedDescriptor;
import dev.tsubu.internal.schema.StoredKey;
import dev.tsubu.internal.schema.StoredType;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A value of a sealed type: its subtype's id, then its columns. Two subtypes are never merged. */
record SealedShape(SealedDescriptor type, Function<StoredType, Slot> slots) implements Shape {
    @Override
    public RawValue merge(RawValue stored, RawValue before, RawValue after) {
        Tagged was = Tagged.of(stored);
        Tagged read = Tagged.of(before);
        Tagged changed = Tagged.of(after);
        Slot columns = columnsOf(was);
        return columns != null && was.id().equals(read.id()) && read.id().equals(changed.id())
                ? changed.with(columns.merge(was.columns(), read.columns(), changed.columns()))
                : after;
    }

    @Override
    public boolean holdsUnknown(RawValue stored) {
        Tagged value = Tagged.of(stored);
        Slot columns = columnsOf(value);
        return columns == null ? !type.retired().contains(value.id()) : columns.holdsUnknown(value.columns());
    }

    @Override
    public RawValue view(RawValue value, Predicate<ColumnDescriptor> counts) {
        Tagged tagged = Tagged.of(value);
        return type.subtype(tagged.id())
                .filter(subtype -> !subtype.unknown())
                .map(subtype -> tagged.with(slots.apply(subtype.struct()).view(tagged.columns(), counts)))
                .orElse(RawValue.arrayOf(List.of()));
    }

    @Override
    public RawValue withoutRetired(RawValue stored) {
        Tagged value = Tagged.of(stored);
        Slot columns = columnsOf(value);
        return columns == null ? stored : value.with(columns.withoutRetired(value.columns()));
    }

    @Override
    public RawValue identity(RawValue value) {
        return RawValue.of(Tagged.of(value).id());
    }

    @Override
    public List<RawValue> traits(RawValue value) {
        Tagged tagged = Tagged.of(value);
        Slot columns = columnsOf(tagged);
        return columns == null ? List.of() : columns.traits(tagged.columns());
    }

    private @Nullable Slot columnsOf(Tagged value) {
        return type.subtype(value.id())
                .map(subtype -> slots.apply(subtype.struct()))
                .orElse(null);
    }

    private record Tagged(StoredKey id, RawValue columns) {
        static Tagged of(RawValue value) {
            List<RawValue> parts = value.parts();
            return new Tagged(Objects.requireNonNull(parts.get(0).asStoredKey()), parts.get(1));
        }

        RawValue with(RawValue otherColumns) {
            return RawValue.arrayOf(List.of(RawValue.of(id), otherColumns));
        }
    }
}
