package dev.tsubu.internal.row;

import dev.tsubu.CorruptRowException;
import dev.tsubu.internal.schema.StoredKey;
import dev.tsubu.spi.RowReader;
import dev.tsubu.spi.RowWriter;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A MessagePack map whose values stay encoded. Mutable; it keeps its order. */
public final class RawMap {
    private final Map<RawValue, RawValue> entries = new LinkedHashMap<>();

    /**
     * Splits a map into its entries. Integer and string keys take their shortest encoding, so that they can be looked
     * up; of a repeated key the last value counts, as in a generated codec.
     *
     * @throws CorruptRowException unless the bytes are exactly one map
     */
    public static RawMap parse(byte[] bytes) {
        RawMap map = new RawMap();
        RowReader in = new RowReader(bytes);
        for (int left = in.readMapHeader(); left > 0; left--) {
            RawValue key = RawValue.of(in.readRaw());
            StoredKey stored = key.bytes().length == 1 ? null : key.asStoredKey();
            map.entries.put(stored == null ? key : RawValue.of(stored), RawValue.of(in.readRaw()));
        }
        in.expectEnd();
        return map;
    }

    public @Nullable RawValue get(StoredKey key) {
        return entries.get(RawValue.of(key));
    }

    public void put(StoredKey key, RawValue value) {
        entries.put(RawValue.of(key), value);
    }

    public @Nullable RawValue remove(StoredKey key) {
        return entries.remove(RawValue.of(key));
    }

    /** Returns the entries themselves, not a copy. */
    public Map<RawValue, RawValue> entries() {
        return entries;
    }

    public byte[] toBytes() {
        RowWriter out = new RowWriter();
        out.writeMapHeader(entries.size());
        entries.forEach((key, value) -> {
            out.writeRaw(key.bytes());
            out.writeRaw(value.bytes());
        });
        return out.toByteArray();
    }
}
