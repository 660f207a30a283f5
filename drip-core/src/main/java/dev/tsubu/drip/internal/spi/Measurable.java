package dev.tsubu.drip.internal.spi;

import dev.tsubu.drip.Entry;
import org.jspecify.annotations.Nullable;

/** A {@link Backend} that can be sampled, to learn how much of it a compaction would drop without reading it all. */
public interface Measurable {
    /** Returns the size of all entries as they are stored. */
    long bytes();

    /**
     * Returns the entry that holds one of those bytes, counted from the oldest, or null if there are not that many. A
     * random position picks each entry in proportion to its size.
     */
    @Nullable
    Entry entryAt(long position);
}
