package dev.tsubu.internal.row.merge;

import dev.tsubu.internal.msgpack.RawValue;
import dev.tsubu.internal.schema.ColumnDescriptor;
import dev.tsubu.internal.schema.EnumDescriptor;
import dev.tsubu.internal.schema.StoredKey;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** An enum constant. One that the enum lacks is seen as its {@code @UnknownValue}. */
final class EnumShape implements Shape {
    private final Set<StoredKey> declared = new HashSet<>();
    private final List<StoredKey> retired;
    private RawValue unknownValue = RawValue.NIL;

    EnumShape(EnumDescriptor type) {
        this.retired = type.retired();
        for (EnumDescriptor.Constant constant : type.constants()) {
            declared.add(constant.storedKey());
            if (constant.unknown()) {
                unknownValue = RawValue.of(constant.storedKey());
            }
        }
    }

    @Override
    public RawValue merge(RawValue stored, RawValue before, RawValue after) {
        return after;
    }

    @Override
    public boolean holdsUnknown(RawValue stored) {
        StoredKey key = stored.asStoredKey();
        return key == null || !(declared.contains(key) || retired.contains(key));
    }

    @Override
    public RawValue view(RawValue value, Predicate<ColumnDescriptor> counts) {
        StoredKey key = value.asStoredKey();
        return key != null && declared.contains(key) ? RawValue.of(key) : unknownValue;
    }

    @Override
    public RawValue withoutRetired(RawValue stored) {
        return stored;
    }

    @Override
    public RawValue identity(RawValue value) {
        return value;
    }
}
