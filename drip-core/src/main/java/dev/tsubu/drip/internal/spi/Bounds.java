package dev.tsubu.drip.internal.spi;

import dev.tsubu.drip.Drip;

/**
 * The two keys that outlive a stream's entries.
 *
 * @param lastKey no visible entry is above it, and every later one will be
 * @param horizon the key up to which entries may have been dropped; at most {@code lastKey}
 */
public record Bounds(long lastKey, long horizon) {
    /** Checks the order of the keys. */
    public Bounds {
        if (horizon < 0 || horizon > lastKey || lastKey > Drip.MAX_KEY) {
            throw new IllegalArgumentException("Impossible horizon " + horizon + " and last key " + lastKey);
        }
    }

    /** Returns the bounds after entries up to a key were dropped. The horizon always moves, so that pagers notice. */
    public Bounds afterDropping(long greatestKey) {
        long moved = Math.min(Math.max(greatestKey, horizon + 1), Drip.MAX_KEY);
        return new Bounds(Math.max(lastKey, moved), moved);
    }
}
