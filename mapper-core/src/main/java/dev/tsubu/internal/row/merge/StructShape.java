package dev.tsubu.internal.row.merge;

import dev.tsubu.internal.msgpack.RawMap;
import dev.tsubu.internal.msgpack.RawValue;
import dev.tsubu.internal.schema.ColumnDescriptor;
import dev.tsubu.internal.schema.StoredType;
import dev.tsubu.internal.schema.StructDescriptor;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A row or an embedded value. It merges column by column. */
final class StructShape implements Shape {
    private final StructDescriptor struct;
    // Asked only when a column is met, since a type may contain itself.
    private final Function<StoredType, Slot> slots;

    StructShape(StructDescriptor struct, Function<StoredType, Slot> slots) {
        this.struct = struct;
        this.slots = slots;
    }

    @Override
    public RawValue merge(RawValue stored, RawValue before, RawValue after) {
        return RawValue.of(mergeColumns(stored, before, after).toBytes());
    }

    /** Returns the declared columns in order, then all else that was stored. */
    RawMap mergeColumns(RawValue stored, RawValue before, RawValue after) {
        RawMap rest = RawMap.parse(stored.bytes());
        Map<RawValue, RawValue> read = RawMap.parse(before.bytes()).entries();
        Map<RawValue, RawValue> changed = RawMap.parse(after.bytes()).entries();
        RawMap merged = new RawMap();
        for (ColumnDescriptor column : struct.columns()) {
            RawValue key = RawValue.of(column.storedKey());
            RawValue value = mergeColumn(column, rest.entries().remove(key), read.get(key), changed.get(key));
            if (value != null) {
                merged.entries().put(key, value);
            }
        }
        merged.entries().putAll(rest.entries());
        return merged;
    }

    private @Nullable RawValue mergeColumn(
            ColumnDescriptor column, @Nullable RawValue stored, @Nullable RawValue before, @Nullable RawValue after) {
        if (Objects.equals(before, after)) {
            return stored == null && isInitialValue(column, after) ? after : stored;
        }
        if (stored == null || before == null || after == null) {
            return after;
        }
        try {
            return slotOf(column).merge(stored, before, after);
        } catch (Ambiguity e) {
            throw e.within(column.name());
        }
    }

    /** A class's initializer may give another value at the next read, so the one that was read is stored. */
    private boolean isInitialValue(ColumnDescriptor column, @Nullable RawValue read) {
        return struct.isClass() && column.defaultValue() == null && read != null && !read.isNil();
    }

    @Override
    public boolean holdsUnknown(RawValue stored) {
        RawMap rest = RawMap.parse(stored.bytes());
        for (ColumnDescriptor column : struct.columns()) {
            RawValue value = rest.remove(column.storedKey());
            if (value != null && slotOf(column).holdsUnknown(value)) {
                return true;
            }
        }
        struct.retired().forEach(rest::remove);
        return !rest.entries().isEmpty();
    }

    @Override
    public RawValue view(RawValue value, Predicate<ColumnDescriptor> counts) {
        RawMap columns = RawMap.parse(value.bytes());
        List<RawValue> seen = new ArrayList<>();
        for (ColumnDescriptor column : struct.columns()) {
            RawValue part = columns.get(column.storedKey());
            seen.add(
                    part == null || part.isNil() || !counts.test(column)
                            ? RawValue.NIL
                            : slotOf(column).view(part, counts));
        }
        return RawValue.arrayOf(seen);
    }

    @Override
    public RawValue withoutRetired(RawValue stored) {
        RawMap columns = RawMap.parse(stored.bytes());
        struct.retired().forEach(columns::remove);
        for (ColumnDescriptor column : struct.columns()) {
            columns.entries()
                    .computeIfPresent(
                            RawValue.of(column.storedKey()),
                            (key, value) -> slotOf(column).withoutRetired(value));
        }
        return RawValue.of(columns.toBytes());
    }

    @Override
    public List<RawValue> traits(RawValue value) {
        return RawMap.parse(value.bytes()).entries().entrySet().stream()
                .filter(column -> !column.getValue().isNil())
                .map(column -> RawValue.arrayOf(List.of(column.getKey(), column.getValue())))
                .toList();
    }

    private Slot slotOf(ColumnDescriptor column) {
        return slots.apply(column.type());
    }
}
