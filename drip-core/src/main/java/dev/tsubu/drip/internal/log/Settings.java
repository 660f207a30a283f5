package dev.tsubu.drip.internal.log;

import dev.tsubu.drip.internal.spi.DaemonThreads;
import java.util.concurrent.Executor;

/**
 * How a log is written.
 *
 * @param syncAlways whether a write is synced before it is seen or acknowledged
 * @param minSegmentBytes the size of the first segments; later ones grow with the log
 * @param maxSegmentBytes the size at which they stop growing
 * @param dropEntries how many keys a compaction gathers on the heap before it drops them
 * @param background fills the {@link SpareSegment}
 */
record Settings(boolean syncAlways, int minSegmentBytes, int maxSegmentBytes, int dropEntries, Executor background) {
    static Settings standard(boolean syncAlways) {
        return new Settings(
                syncAlways,
                256 << 10,
                32 << 20,
                500_000,
                work -> DaemonThreads.named("drip-spare").newThread(work).start());
    }

    /** Returns how many bytes of small segments a compaction merges into the segment after them. */
    int mergeBytes() {
        return maxSegmentBytes / 8;
    }

    /** Returns the most bytes that one step of a compaction rewrites. */
    int stepBytes() {
        return maxSegmentBytes + mergeBytes();
    }

    /** Returns how many cells the first page of an index file has. */
    int firstPageCells() {
        return Math.min(Integer.highestOneBit(minSegmentBytes) / Long.BYTES, 1024);
    }
}
