package dev.tsubu.internal.row;

import dev.tsubu.internal.schema.ColumnDescriptor;
import dev.tsubu.internal.schema.ModelDescriptor;
import dev.tsubu.internal.schema.StoredKey;
import dev.tsubu.internal.schema.StoredType;
import dev.tsubu.internal.schema.StructDescriptor;
import dev.tsubu.spi.RowReader;
import dev.tsubu.spi.RowWriter;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;

/** Applies a change to a stored row, keeping all that this version of the schema does not understand. */
public final class RowMerge {
    private RowMerge() {}

    /**
     * Returns the row to store: declared columns in order, then unknown ones, and none of the mapper's negative keys.
     *
     * @param before the encoding of what {@code stored} decodes to
     * @param after the encoding of the changed row
     */
    public static byte[] merge(ModelDescriptor model, byte[] stored, byte[] before, byte[] after) {
        boolean understood = Arrays.equals(stored, before);
        if (understood && !model.versioned()) {
            return after;
        }
        Map<StoredKey, byte[]> row = understood ? parse(after) : merge(model, model.row(), stored, before, after);
        row.keySet().removeIf(key -> key instanceof StoredKey.Id id && id.id() < 0);
        return toBytes(row);
    }

    private static Map<StoredKey, byte[]> merge(
            ModelDescriptor model, StructDescriptor struct, byte[] stored, byte[] before, byte[] after) {
        Map<StoredKey, byte[]> unknown = parse(stored);
        Map<StoredKey, byte[]> read = parse(before);
        Map<StoredKey, byte[]> changed = parse(after);
        Map<StoredKey, byte[]> merged = new LinkedHashMap<>();
        for (ColumnDescriptor column : struct.columns()) {
            byte[] kept = unknown.remove(column.storedKey());
            byte[] was = read.get(column.storedKey());
            byte[] value = changed.get(column.storedKey());
            if (Arrays.equals(was, value)) {
                value = kept;
            } else if (column.type() instanceof StoredType.StructRef type
                    && kept != null
                    && was != null
                    && value != null
                    && !isNil(kept)
                    && !isNil(was)
                    && !isNil(value)) {
                value = toBytes(merge(model, model.struct(type), kept, was, value));
            }
            if (value != null) {
                merged.put(column.storedKey(), value);
            }
        }
        merged.putAll(unknown);
        return merged;
    }

    private static boolean isNil(byte[] value) {
        return new RowReader(value).tryReadNil();
    }

    private static Map<StoredKey, byte[]> parse(byte[] map) {
        Map<StoredKey, byte[]> entries = new LinkedHashMap<>();
        RowReader in = new RowReader(map);
        for (int left = in.readMapHeader(); left > 0; left--) {
            int code = map[in.position()] & 0xff;
            boolean text = (code & 0xe0) == 0xa0 || (code >= 0xd9 && code <= 0xdb);
            entries.put(text ? new StoredKey.Name(in.readString()) : new StoredKey.Id(in.readLong()), in.readRaw());
        }
        return entries;
    }

    private static byte[] toBytes(Map<StoredKey, byte[]> entries) {
        RowWriter out = new RowWriter();
        out.writeMapHeader(entries.size());
        entries.forEach((key, value) -> {
            if (key instanceof StoredKey.Id id) {
                out.writeLong(id.id());
            } else {
                out.writeString(((StoredKey.Name) key).name());
            }
            out.writeRaw(value);
        });
        return out.toByteArray();
    }
}
