package dev.tsubu.drip.internal.log;

import java.util.Arrays;

/** The key of every entry and its offset in its segment, by ordinal. */
final class EntryTable {
    /** A row is the key, in two ints, and the offset. */
    private static final int ROW_INTS = 3;

    private static final int BLOCK = 16;

    private final IntList rows;
    /** The first key of each block of rows. A search of these misses the cache far less often than one of the rows. */
    private long[] firstKeys;

    private int size;

    /** Takes an empty list, or what {@link #rows()} gave. */
    EntryTable(IntList rows) {
        this.rows = rows;
        size = rows.size() / ROW_INTS;
        firstKeys = new long[blocks()];
        Arrays.setAll(firstKeys, block -> key(block * BLOCK));
    }

    IntList rows() {
        return rows;
    }

    int size() {
        return size;
    }

    void add(long key, int offset) {
        if (size % BLOCK == 0) {
            if (blocks() == firstKeys.length) {
                firstKeys = Arrays.copyOf(firstKeys, blocks() + blocks() / 4 + 1);
            }
            firstKeys[blocks()] = key;
        }
        rows.addLong(key);
        rows.add(offset);
        size++;
    }

    long key(int ordinal) {
        return rows.getLong(ordinal * ROW_INTS);
    }

    int offset(int ordinal) {
        return rows.get(ordinal * ROW_INTS + 2);
    }

    /** Returns how many entries have keys up to and including this one. */
    int countThrough(long key) {
        int found = Arrays.binarySearch(firstKeys, 0, blocks(), key);
        int count = Math.max(0, found >= 0 ? found : -found - 2) * BLOCK;
        while (count < size && key(count) <= key) {
            count++;
        }
        return count;
    }

    private int blocks() {
        return (size + BLOCK - 1) / BLOCK;
    }
}
