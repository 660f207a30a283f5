package dev.tsubu.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The ids and names under which one type's columns, or one enum's constants, are stored. Generated code refers to each
 * by its index. Immutable.
 */
public final class StoredKeys {
    private final List<String> names;
    private final int[] ids;
    private final byte[][] encoded;
    private final @Nullable StoredKeys retired;
    private final int[] bySmallId = new int[Pack.FIXMAP];

    // An open-addressed table over the names' UTF-8, so that finding one makes no String.
    private final int[] byName;
    private final byte[][] utf8;

    /**
     * Creates the keys.
     *
     * @param ids for each name, the id that is stored instead, or 0 if the name itself is stored
     */
    public StoredKeys(List<String> names, int... ids) {
        this(names, ids, null);
    }

    private StoredKeys(List<String> names, int[] ids, @Nullable StoredKeys retired) {
        if (names.size() != ids.length) {
            throw new IllegalArgumentException("Expected one id for each name");
        }
        this.names = List.copyOf(names);
        this.ids = ids.clone();
        this.retired = retired;
        encoded = new byte[ids.length][];
        utf8 = new byte[ids.length][];
        byName = new int[Integer.highestOneBit(ids.length + 1) * 4];
        Arrays.fill(bySmallId, -1);
        Arrays.fill(byName, -1);
        for (int index = 0; index < ids.length; index++) {
            RowWriter out = new RowWriter();
            if (ids[index] == 0) {
                out.writeString(names.get(index));
                utf8[index] = names.get(index).getBytes(UTF_8);
                byName[slotOf(utf8[index], 0, utf8[index].length)] = index;
            } else {
                out.writeLong(ids[index]);
                if (ids[index] > 0 && ids[index] < bySmallId.length) {
                    bySmallId[ids[index]] = index;
                }
            }
            encoded[index] = out.toByteArray();
        }
    }

    /** Returns these keys, with those of the type's {@code @Retired}, which a reader does not count as unknown. */
    public StoredKeys retiring(StoredKeys retired) {
        return new StoredKeys(names, ids, retired);
    }

    /** Writes the id or name at {@code index}. */
    public void write(RowWriter out, int index) {
        if (ids[index] == 0) {
            out.writeRaw(encoded[index]);
        } else {
            out.writeLong(ids[index]);
        }
    }

    /** Writes the id or name at {@code index} as the methods of {@link Pack} do. */
    public int put(byte[] bytes, int at, int index) {
        if (ids[index] != 0) {
            return Pack.putLong(bytes, at, ids[index]);
        }
        System.arraycopy(encoded[index], 0, bytes, at, sizeOf(index));
        return at + sizeOf(index);
    }

    @Nullable
    StoredKeys retired() {
        return retired;
    }

    int sizeOf(int index) {
        return encoded[index].length;
    }

    String name(int index) {
        return names.get(index);
    }

    int id(int index) {
        return ids[index];
    }

    int indexOfSmallId(int id) {
        return bySmallId[id];
    }

    int indexOfId(long id) {
        for (int index = ids.length - 1; index >= 0 && id != 0; index--) {
            if (ids[index] == id) {
                return index;
            }
        }
        return -1;
    }

    int indexOfName(byte[] bytes, int from, int to) {
        return byName[slotOf(bytes, from, to)];
    }

    /** Returns the slot that holds this name, or the empty one where it would go. */
    private int slotOf(byte[] bytes, int from, int to) {
        int hash =
                from == to ? 0 : ((to - from) * 31 + bytes[from]) * 31 + bytes[(from + to) >>> 1] * 7 + bytes[to - 1];
        for (; ; hash++) {
            int slot = hash & (byName.length - 1);
            int index = byName[slot];
            if (index < 0 || Arrays.equals(bytes, from, to, utf8[index], 0, utf8[index].length)) {
                return slot;
            }
        }
    }
}
