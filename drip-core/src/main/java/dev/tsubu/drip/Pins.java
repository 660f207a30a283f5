package dev.tsubu.drip;

import dev.tsubu.drip.internal.spi.Tags;
import java.util.HashSet;
import java.util.Set;

/** The tags with a kept entry, whose newest entry a compaction has yet to reach and must then keep. */
final class Pins {
    /** About the most heap that the set takes. */
    private static final int MAX_BYTES = 4 << 20;

    private static final int SET_ENTRY_BYTES = 80;

    private final Set<String> tags = new HashSet<>();
    private long bytes;
    private boolean overflowed;

    void add(String tag) {
        if (bytes >= MAX_BYTES) {
            overflowed = true;
        } else if (tags.add(tag)) {
            bytes += SET_ENTRY_BYTES + Tags.weight(tag);
        }
    }

    /** Returns whether the tag was there. */
    boolean remove(String tag) {
        boolean wasPinned = tags.remove(tag);
        if (wasPinned) {
            bytes -= SET_ENTRY_BYTES + Tags.weight(tag);
        }
        return wasPinned;
    }

    /** Returns whether there was no room for some tags, so that the backend must be asked about any that is missing. */
    boolean hasOverflowed() {
        return overflowed;
    }
}
