package dev.tsubu.internal.msgpack;

import dev.tsubu.CorruptRowException;
import dev.tsubu.internal.schema.StoredKey;
import dev.tsubu.spi.RowReader;
import dev.tsubu.spi.RowWriter;
import java.time.Instant;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A MessagePack map whose values stay encoded. Mutable; it keeps its order. */
public final class RawMap {
    private static final int LOWEST_FIXINT = -32;

    // Most maps are only asked for a value or two, so the entries are cut out when something needs them all.
    private final byte[] source;
    private final @Nullable StoredKey[] keys;
    // Where each key and each value starts, then where the last ends.
    private final int[] bounds;
    private @Nullable Map<RawValue, RawValue> entries;

    /** Creates an empty map. */
    public RawMap() {
        this(new byte[0], 0);
    }

    private RawMap(byte[] source, int size) {
        this.source = source;
        this.keys = new StoredKey[size];
        this.bounds = new int[2 * size + 1];
    }

    /**
     * Splits a map, whose bytes nobody may change afterwards, into its entries. Integer and string keys take their
     * shortest encoding, so that they can be looked up; of a repeated key the last value counts, as in a generated
     * codec.
     *
     * @throws CorruptRowException unless the bytes are exactly one map
     */
    public static RawMap parse(byte[] bytes) {
        RowReader in = new RowReader(bytes);
        RawMap map = new RawMap(bytes, in.readMapHeader());
        map.bounds[0] = in.position();
        for (int i = 0; i < map.keys.length; i++) {
            boolean fixint = in.position() < bytes.length && bytes[in.position()] >= LOWEST_FIXINT;
            map.keys[i] = fixint
                    ? new StoredKey.Id(in.readLong())
                    : RawValue.of(in.readRaw()).asStoredKey();
            map.bounds[2 * i + 1] = in.position();
            in.skipValue();
            map.bounds[2 * i + 2] = in.position();
        }
        in.expectEnd();
        return map;
    }

    public @Nullable RawValue get(StoredKey key) {
        if (entries != null) {
            return entries.get(RawValue.of(key));
        }
        for (int i = keys.length - 1; i >= 0; i--) {
            if (key.equals(keys[i])) {
                return piece(2 * i + 1);
            }
        }
        return null;
    }

    /** Returns the timestamp under a key, or null if that is absent or nil. */
    public @Nullable Instant instant(StoredKey key) {
        RawValue value = get(key);
        return value == null || value.isNil() ? null : value.reader().readInstant();
    }

    public void put(StoredKey key, RawValue value) {
        entries().put(RawValue.of(key), value);
    }

    public @Nullable RawValue remove(StoredKey key) {
        return entries().remove(RawValue.of(key));
    }

    /** Returns the entries themselves, not a copy. */
    public Map<RawValue, RawValue> entries() {
        if (entries == null) {
            entries = new LinkedHashMap<>();
            for (int i = 0; i < keys.length; i++) {
                RawValue key = piece(2 * i);
                StoredKey stored = key.bytes().length == 1 ? null : keys[i];
                entries.put(stored == null ? key : RawValue.of(stored), piece(2 * i + 1));
            }
        }
        return entries;
    }

    private RawValue piece(int index) {
        return RawValue.of(Arrays.copyOfRange(source, bounds[index], bounds[index + 1]));
    }

    public byte[] toBytes() {
        RowWriter out = new RowWriter();
        out.writeMapHeader(entries().size());
        entries().forEach((key, value) -> {
            out.writeRaw(key.bytes());
            out.writeRaw(value.bytes());
        });
        return out.toByteArray();
    }
}
