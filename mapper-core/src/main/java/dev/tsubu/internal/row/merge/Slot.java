package dev.tsubu.internal.row.merge;

import dev.tsubu.internal.msgpack.RawValue;
import dev.tsubu.internal.schema.ColumnDescriptor;
import java.util.List;
import java.util.function.Predicate;

/** A column, an element or a map's key or value: a value of one {@link Shape}, or nil. It settles the plain cases. */
record Slot(Shape shape) implements Shape {
    @Override
    public RawValue merge(RawValue stored, RawValue before, RawValue after) {
        if (before.equals(after)) {
            return stored;
        }
        boolean nothingToKeep = stored.equals(before) || stored.isNil() || before.isNil() || after.isNil();
        return nothingToKeep ? after : shape.merge(stored, before, after);
    }

    @Override
    public boolean holdsUnknown(RawValue stored) {
        return !stored.isNil() && shape.holdsUnknown(stored);
    }

    @Override
    public RawValue view(RawValue value, Predicate<ColumnDescriptor> counts) {
        return value.isNil() ? value : shape.view(value, counts);
    }

    @Override
    public RawValue withoutRetired(RawValue stored) {
        return stored.isNil() ? stored : shape.withoutRetired(stored);
    }

    @Override
    public RawValue identity(RawValue value) {
        return value.isNil() ? value : RawValue.arrayOf(List.of(shape.identity(value)));
    }

    @Override
    public List<RawValue> traits(RawValue value) {
        return value.isNil() ? List.of() : shape.traits(value);
    }
}
