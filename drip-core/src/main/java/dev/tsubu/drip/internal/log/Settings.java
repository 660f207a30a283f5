package dev.tsubu.drip.internal.log;

/**
 * How a log is written.
 *
 * @param syncAlways whether a write is synced before it is seen or acknowledged
 * @param minSegmentBytes the size of the first segments; later ones grow with the log
 * @param maxSegmentBytes the size at which they stop growing
 * @param checkpointEntries the fewest new entries that are worth a checkpoint while the log is open
 */
record Settings(boolean syncAlways, int minSegmentBytes, int maxSegmentBytes, int checkpointEntries) {
    static Settings standard(boolean syncAlways) {
        return new Settings(syncAlways, 256 << 10, 32 << 20, 500_000);
    }
}
