package dev.tsubu.drip;

import org.jspecify.annotations.Nullable;

/**
 * What became of one entry of {@link Drip#writeAll}, or one bundle of {@link Drip#writeBundles}. With key 0 and no
 * failure, a condition did not hold.
 *
 * @param key the key under which it was stored, or 0
 * @param failure a {@link DripOutcomeUnknownException} if it may have been stored, another exception if it was not
 */
public record WriteOutcome(long key, @Nullable DripException failure) {
    /** Returns whether the entry is known to be stored. */
    public boolean stored() {
        return key != 0;
    }
}
