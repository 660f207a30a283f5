package dev.tsubu.internal.row.merge;

import dev.tsubu.internal.msgpack.RawValue;
import dev.tsubu.internal.schema.ColumnDescriptor;
import dev.tsubu.internal.schema.StoredType;
import dev.tsubu.spi.RowReader;
import java.util.function.Predicate;

/** A value with no parts, which holds nothing unknown. */
record ScalarShape(StoredType.Scalar type) implements Shape {
    @Override
    public RawValue merge(RawValue stored, RawValue before, RawValue after) {
        return after;
    }

    @Override
    public boolean holdsUnknown(RawValue stored) {
        return false;
    }

    @Override
    public RawValue view(RawValue value, Predicate<ColumnDescriptor> counts) {
        RowReader in = value.reader();
        if (type == StoredType.Scalar.FLOAT || type == StoredType.Scalar.DOUBLE) {
            return RawValue.written(out -> out.writeDouble(in.readDouble()));
        }
        return switch (value.kind()) {
            case INTEGER -> RawValue.of(in.readLong());
            case STRING -> RawValue.written(out -> out.writeString(in.readString()));
            case BINARY -> RawValue.written(out -> out.writeBytes(in.readBytes()));
            case EXTENSION -> RawValue.written(out -> out.writeInstant(in.readInstant()));
            default -> value;
        };
    }

    @Override
    public RawValue withoutRetired(RawValue stored) {
        return stored;
    }
}
