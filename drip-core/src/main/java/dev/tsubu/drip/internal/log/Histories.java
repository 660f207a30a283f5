package dev.tsubu.drip.internal.log;

/**
 * Many growing lists of ordinals in one file: for each tag, its entries before the newest.
 *
 * <p>A list is a tree of nodes of eight cells, in which the octal digits of a position give the path to it. So a list
 * never moves, and grows by a few nodes at most. Its owner keeps its size and its root; a list of one is its own root.
 */
final class Histories {
    private static final int DIGIT_BITS = 3;
    private static final int NODE = 1 << DIGIT_BITS;

    private final Cells nodes;

    Histories(Cells nodes) {
        this.nodes = nodes;
    }

    long get(long root, long size, long position) {
        long found = root;
        for (int shift = bitsFor(size) - DIGIT_BITS; shift >= 0; shift -= DIGIT_BITS) {
            found = nodes.get(found + (position >>> shift) % NODE);
        }
        return found;
    }

    /** Adds to a list, and returns its new root. */
    long add(long root, long size, long ordinal) {
        if (size == 0) {
            return ordinal;
        }
        long newRoot = root;
        if (bitsFor(size + 1) > bitsFor(size)) {
            newRoot = nodes.addZeros(NODE);
            nodes.set(newRoot, root);
        }
        long node = newRoot;
        for (int shift = bitsFor(size + 1) - DIGIT_BITS; shift > 0; shift -= DIGIT_BITS) {
            long link = node + (size >>> shift) % NODE;
            if (Long.numberOfTrailingZeros(size) >= shift) {
                nodes.set(link, nodes.addZeros(NODE));
            }
            node = nodes.get(link);
        }
        nodes.set(node + size % NODE, ordinal);
        return newRoot;
    }

    /** Returns the bits in the digits that the last position of a list needs. */
    private static int bitsFor(long size) {
        return (Long.SIZE - Long.numberOfLeadingZeros(size - 1) + DIGIT_BITS - 1) / DIGIT_BITS * DIGIT_BITS;
    }
}
