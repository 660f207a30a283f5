package dev.tsubu.internal.msgpack;

import dev.tsubu.internal.schema.StoredKey;
import dev.tsubu.spi.RowReader;
import dev.tsubu.spi.RowWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One encoded MessagePack value. Two are equal if their bytes are. */
public final class RawValue implements Comparable<RawValue> {
    public static final RawValue NIL = written(RowWriter::writeNil);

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

    public static RawValue arrayOf(List<RawValue> elements) {
        return written(out -> {
            out.writeArrayHeader(elements.size());
            elements.forEach(element -> out.writeRaw(element.bytes));
        });
    }

    /** Returns the map whose keys and values are {@code parts} in turn. */
    public static RawValue mapOf(List<RawValue> parts) {
        return written(out -> {
            out.writeMapHeader(parts.size() / 2);
            parts.forEach(part -> out.writeRaw(part.bytes));
        });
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

    public ValueKind kind() {
        return ValueKind.of(bytes[0] & 0xff);
    }

    public boolean isNil() {
        return kind() == ValueKind.NIL;
    }

    /** Returns the elements of an array, or the keys and values of a map in turn. */
    public List<RawValue> parts() {
        RowReader in = reader();
        int count = kind() == ValueKind.MAP ? 2 * in.readMapHeader() : in.readArrayHeader();
        List<RawValue> parts = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            parts.add(new RawValue(in.readRaw()));
        }
        return parts;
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

    // An order keeps a hash table fast even if the values' hashes collide.
    @Override
    public int compareTo(RawValue other) {
        return Arrays.compare(bytes, other.bytes);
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
