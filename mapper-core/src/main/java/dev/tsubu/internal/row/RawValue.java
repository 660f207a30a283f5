package dev.tsubu.internal.row;

import dev.tsubu.internal.schema.StoredKey;
import dev.tsubu.spi.RowReader;
import dev.tsubu.spi.RowWriter;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One encoded MessagePack value. Two are equal if their bytes are. */
public final class RawValue {
    /** MessagePack's families of types. */
    public enum Kind {
        NIL,
        BOOLEAN,
        INTEGER,
        FLOAT,
        STRING,
        BINARY,
        ARRAY,
        MAP,
        EXTENSION
    }

    private final byte[] bytes;

    private RawValue(byte[] bytes) {
        this.bytes = bytes;
    }

    /** Wraps the bytes of exactly one value, which nobody may change afterwards. */
    public static RawValue of(byte[] bytes) {
        return new RawValue(bytes);
    }

    public static RawValue of(long value) {
        return written(out -> out.writeLong(value));
    }

    public static RawValue of(StoredKey key) {
        return key instanceof StoredKey.Id id
                ? of(id.id())
                : written(out -> out.writeString(((StoredKey.Name) key).name()));
    }

    /** Returns the one value that {@code write} writes. */
    public static RawValue written(Consumer<RowWriter> write) {
        RowWriter out = RowWriter.borrow();
        try {
            write.accept(out);
            return new RawValue(out.toByteArray());
        } finally {
            out.release();
        }
    }

    public Kind kind() {
        int first = bytes[0] & 0xff;
        if (first <= 0x7f || first >= 0xe0 || (first >= 0xcc && first <= 0xd3)) {
            return Kind.INTEGER;
        }
        if (first <= 0xbf) {
            return first <= 0x8f ? Kind.MAP : first <= 0x9f ? Kind.ARRAY : Kind.STRING;
        }
        return switch (first) {
            case 0xc0 -> Kind.NIL;
            case 0xc2, 0xc3 -> Kind.BOOLEAN;
            case 0xc4, 0xc5, 0xc6 -> Kind.BINARY;
            case 0xca, 0xcb -> Kind.FLOAT;
            case 0xd9, 0xda, 0xdb -> Kind.STRING;
            case 0xdc, 0xdd -> Kind.ARRAY;
            case 0xde, 0xdf -> Kind.MAP;
            default -> Kind.EXTENSION;
        };
    }

    /** Returns the encoding itself, not a copy. */
    public byte[] bytes() {
        return bytes;
    }

    public RowReader reader() {
        return new RowReader(bytes);
    }

    /** Returns this value as the key of a column, or null if it is neither a string nor a signed 64-bit integer. */
    public @Nullable StoredKey asStoredKey() {
        boolean pastLong = bytes[0] == (byte) 0xcf && bytes[1] < 0;
        return switch (kind()) {
            case INTEGER -> pastLong ? null : new StoredKey.Id(reader().readLong());
            case STRING -> new StoredKey.Name(reader().readString());
            default -> null;
        };
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof RawValue value && Arrays.equals(bytes, value.bytes);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(bytes);
    }
}
