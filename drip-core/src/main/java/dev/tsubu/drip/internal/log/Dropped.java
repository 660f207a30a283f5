package dev.tsubu.drip.internal.log;

import java.util.BitSet;

/** The ordinals of the entries that a compaction drops, and the new ordinals of the rest. */
final class Dropped {
    private final long[] words;
    private final int[] droppedBeforeWord;
    private final int count;

    Dropped(BitSet ordinals) {
        words = ordinals.toLongArray();
        droppedBeforeWord = new int[words.length];
        for (int i = 1; i < words.length; i++) {
            droppedBeforeWord[i] = droppedBeforeWord[i - 1] + Long.bitCount(words[i - 1]);
        }
        count = ordinals.cardinality();
    }

    boolean contains(int ordinal) {
        int word = ordinal / Long.SIZE;
        return word < words.length && (words[word] & (1L << ordinal)) != 0;
    }

    /** Returns how many entries before this ordinal are kept. */
    int renumber(int ordinal) {
        int word = ordinal / Long.SIZE;
        if (word >= words.length) {
            return ordinal - count;
        }
        return ordinal - droppedBeforeWord[word] - Long.bitCount(words[word] & ((1L << ordinal) - 1));
    }
}
