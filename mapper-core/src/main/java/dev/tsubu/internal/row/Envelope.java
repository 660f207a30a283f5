package dev.tsubu.internal.row;

import dev.tsubu.internal.msgpack.RawMap;
import dev.tsubu.internal.msgpack.RawValue;
import dev.tsubu.internal.msgpack.ValueKind;
import dev.tsubu.internal.schema.StoredKey;
import dev.tsubu.spi.RowReader;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * What the mapper keeps in a row beside its columns, under negative map keys.
 *
 * @param stamp a random number, new at each write of an indexed row; odd if that write was a fence
 * @param entryIds for each index that holds the row, the id of its entry
 */
public record Envelope(@Nullable Long version, @Nullable Long stamp, Map<String, Long> entryIds) {
    public static final Envelope EMPTY = new Envelope(null, null, Map.of());

    static final StoredKey.Id STAMP = new StoredKey.Id(-2);
    private static final StoredKey.Id VERSION = new StoredKey.Id(-1);
    private static final StoredKey.Id ENTRY_IDS = new StoredKey.Id(-3);
    private static final int TICKET_BYTES = 13;

    public static Envelope of(RawMap row) {
        Map<String, Long> entryIds = new LinkedHashMap<>();
        RawValue ids = row.get(ENTRY_IDS);
        if (ids != null) {
            RowReader in = ids.reader();
            for (int left = in.readMapHeader(); left > 0; left--) {
                entryIds.put(in.readString(), in.readLong());
            }
        }
        return new Envelope(number(row.get(VERSION)), number(row.get(STAMP)), entryIds);
    }

    /** Returns a stamp or an entry id. */
    public static long random() {
        return ThreadLocalRandom.current().nextLong(Long.MAX_VALUE) & ~1L;
    }

    /** Returns the stamp of a write that changes no column, which a change feed leaves out. */
    public static long fenceStamp() {
        return random() | 1;
    }

    /** Returns how many bytes at the end of a row are enough to hold its ids for these indexes, and its ticket. */
    public static int bytesOfEntryIds(List<String> indexes) {
        return TICKET_BYTES
                + indexes.stream()
                        .mapToInt(index -> entryId(index, Long.MAX_VALUE).length)
                        .sum();
    }

    /**
     * Returns whether the end of a row gives this as its entry id for an index. It only looks for the bytes: an id is
     * random and never shown, so no column holds them.
     */
    public static boolean names(byte[] endOfRow, String index, long id) {
        byte[] wanted = entryId(index, id);
        for (int at = endOfRow.length - wanted.length; at >= 0; at--) {
            if (Arrays.equals(endOfRow, at, at + wanted.length, wanted, 0, wanted.length)) {
                return true;
            }
        }
        return false;
    }

    private static byte[] entryId(String index, long id) {
        return RawValue.written(out -> {
                    out.writeString(index);
                    out.writeLong(id);
                })
                .bytes();
    }

    public boolean isFence() {
        return stamp != null && (stamp & 1) == 1;
    }

    /** Returns the row with this envelope in place of its own. */
    public byte[] around(byte[] row) {
        RawMap map = RawMap.parse(row);
        map.remove(VERSION);
        map.remove(STAMP);
        map.remove(ENTRY_IDS);
        if (version != null) {
            map.put(VERSION, RawValue.of(version));
        }
        if (stamp != null) {
            map.put(STAMP, RawValue.of(stamp));
        }
        if (!entryIds.isEmpty()) {
            map.put(ENTRY_IDS, RawValue.written(out -> {
                out.writeMapHeader(entryIds.size());
                entryIds.forEach((index, id) -> {
                    out.writeString(index);
                    out.writeLong(id);
                });
            }));
        }
        return map.toBytes();
    }

    static boolean hasUnknownKey(RawMap row) {
        for (RawValue key : row.entries().keySet()) {
            if (key.kind() == ValueKind.INTEGER
                    && key.asStoredKey() instanceof StoredKey.Id id
                    && id.id() < ENTRY_IDS.id()) {
                return true;
            }
        }
        return false;
    }

    private static @Nullable Long number(@Nullable RawValue value) {
        return value == null ? null : value.reader().readLong();
    }
}
