package dev.tsubu.drip.internal.log;

import dev.tsubu.drip.internal.spi.Backend;

/**
 * How a log is written.
 *
 * @param syncAlways whether a write is synced before it is seen or acknowledged
 * @param minSegmentBytes the size of the first segments; later ones grow with the log
 * @param maxSegmentBytes the size at which they stop growing
 * @param checkpointEntries the fewest new entries that are worth a checkpoint while the log is open
 * @param dropEntries the fewest dropped entries that are worth a step of their own in a long compaction
 */
record Settings(boolean syncAlways, int minSegmentBytes, int maxSegmentBytes, int checkpointEntries, int dropEntries) {
    static Settings standard(boolean syncAlways) {
        return new Settings(syncAlways, 256 << 10, 32 << 20, 500_000, Backend.MAX_DROP);
    }
}
