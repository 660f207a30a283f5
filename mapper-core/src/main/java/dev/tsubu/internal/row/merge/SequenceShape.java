package dev.tsubu.internal.row.merge;

import dev.tsubu.internal.msgpack.RawValue;
import dev.tsubu.internal.schema.ColumnDescriptor;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A list, an array or a set. */
record SequenceShape(Slot element, boolean isSet) implements Shape {
    @Override
    public RawValue merge(RawValue stored, RawValue before, RawValue after) {
        List<RawValue> changed = after.parts();
        return changed.isEmpty()
                ? after
                : RawValue.arrayOf(new SequenceMerge(element, stored.parts(), before.parts(), changed).elements());
    }

    @Override
    public boolean holdsUnknown(RawValue stored) {
        return stored.parts().stream().anyMatch(element::holdsUnknown);
    }

    @Override
    public RawValue view(RawValue value, Predicate<ColumnDescriptor> counts) {
        Stream<RawValue> seen = value.parts().stream().map(part -> element.view(part, counts));
        return RawValue.arrayOf((isSet ? seen.sorted().distinct() : seen).toList());
    }

    @Override
    public RawValue withoutRetired(RawValue stored) {
        return RawValue.arrayOf(
                stored.parts().stream().map(element::withoutRetired).toList());
    }

    @Override
    public List<RawValue> traits(RawValue value) {
        return value.parts();
    }
}
