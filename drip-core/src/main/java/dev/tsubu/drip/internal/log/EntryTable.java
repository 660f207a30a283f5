package dev.tsubu.drip.internal.log;

/** The key of every entry and its offset in its segment, by ordinal. A dropped entry keeps its row and its key. */
final class EntryTable {
    /** The offset of a dropped entry. */
    static final int DROPPED = -1;

    /** A key has this many bits more than a cell. They share a row's second cell with the offset. */
    private static final int LOW_BITS = 5;

    private static final int BLOCK = 16;

    private final Cells rows;
    /** The first cell of each block of rows. A search of these misses the cache far less often than one of the rows. */
    private final Cells blocks;

    EntryTable(Cells rows, Cells blocks) {
        this.rows = rows;
        this.blocks = blocks;
    }

    long size() {
        return rows.size() / 2;
    }

    void add(long key, int offset) {
        if (size() % BLOCK == 0) {
            blocks.add(key >>> LOW_BITS);
        }
        rows.add(key >>> LOW_BITS);
        rows.add(secondCell(key, offset));
    }

    long key(long ordinal) {
        return rows.get(2 * ordinal) << LOW_BITS | rows.get(2 * ordinal + 1) >>> Integer.SIZE;
    }

    int offset(long ordinal) {
        return (int) rows.get(2 * ordinal + 1);
    }

    void setOffset(long ordinal, int offset) {
        rows.set(2 * ordinal + 1, secondCell(key(ordinal), offset));
    }

    boolean isDropped(long ordinal) {
        return offset(ordinal) == DROPPED;
    }

    /** Returns the ordinal of the entry with this key, or -1 if there is none or it is dropped. */
    long ordinalOf(long key) {
        long ordinal = countThrough(key) - 1;
        return ordinal >= 0 && key(ordinal) == key && !isDropped(ordinal) ? ordinal : -1;
    }

    /** Returns how many rows have keys up to and including this one. */
    long countThrough(long key) {
        long size = size();
        if (size == 0 || key >= key(size - 1)) {
            return size;
        }
        long high = key >> LOW_BITS;
        long count = Math.max(0, Search.count(blocks.size(), block -> blocks.get(block) < high) - 1) * BLOCK;
        while (rows.get(2 * count) < high || key(count) <= key) {
            count++;
        }
        return count;
    }

    private static long secondCell(long key, int offset) {
        return (key & ((1 << LOW_BITS) - 1)) << Integer.SIZE | Integer.toUnsignedLong(offset);
    }
}
