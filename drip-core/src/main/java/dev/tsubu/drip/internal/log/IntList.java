package dev.tsubu.drip.internal.log;

import java.nio.IntBuffer;
import java.util.Arrays;

/** A growing list of ints in pages, so that growing copies little and needs no large free block of heap. */
final class IntList {
    // With its header a page just fills a 1 MiB region of G1, which then never copies it.
    private static final int PAGE = (1 << 18) - 16;

    private int[][] pages = {new int[16]};
    private int size;

    static IntList of(int... values) {
        IntList list = new IntList();
        list.addAll(IntBuffer.wrap(values));
        return list;
    }

    int size() {
        return size;
    }

    int get(int index) {
        return pages[index / PAGE][index % PAGE];
    }

    /** Returns what {@link #addLong} put at this index. */
    long getLong(int index) {
        return (long) get(index) << Integer.SIZE | Integer.toUnsignedLong(get(index + 1));
    }

    void set(int index, int value) {
        pages[index / PAGE][index % PAGE] = value;
    }

    void add(int value) {
        set(grow(1), value);
    }

    /** Adds a long as two ints. */
    void addLong(long value) {
        add((int) (value >>> Integer.SIZE));
        add((int) value);
    }

    /** Adds zeros, and returns the index of the first. */
    int grow(int count) {
        int start = size;
        int newSize = Math.addExact(start, count);
        if (pages[0].length < Math.min(newSize, PAGE)) {
            pages[0] = Arrays.copyOf(pages[0], (int) Math.min(2L * newSize, PAGE));
        }
        while ((long) pages.length * PAGE < newSize) {
            int[][] more = Arrays.copyOf(pages, pages.length + 1);
            more[pages.length] = new int[PAGE];
            pages = more;
        }
        size = newSize;
        return start;
    }

    void addAll(IntBuffer source) {
        int index = grow(source.remaining());
        while (source.hasRemaining()) {
            int run = Math.min(source.remaining(), PAGE - index % PAGE);
            source.get(pages[index / PAGE], index % PAGE, run);
            index += run;
        }
    }

    /** Fills the target with the ints from an index on. */
    void copyTo(int from, IntBuffer target) {
        int index = from;
        while (target.hasRemaining()) {
            int run = Math.min(target.remaining(), PAGE - index % PAGE);
            target.put(pages[index / PAGE], index % PAGE, run);
            index += run;
        }
    }
}
