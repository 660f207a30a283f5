package dev.tsubu.spi;

import dev.tsubu.CorruptRowException;
import dev.tsubu.LimitExceededException;

/**
 * The part of a {@link Driver} whose store can add to a number by itself. It is no {@link Capability}: without it, the
 * mapper counts by compare-and-set.
 */
public interface IncrementSupport {
    /**
     * Adds to a count in one step, exactly, over the whole range of {@code long} or a narrower one that the driver states. It fails as a write does.
     *
     * <p>A count is a value that {@link Driver#get} reads as the ASCII of {@link Long#toString(long)}. An absent key
     * counts as 0.
     *
     * @param ttlMillis if above 0, the expiry that the key gets in the same step unless it has one. An expiry that it
     *     has always stays
     * @return the new count
     * @throws LimitExceededException if the sum is out of range; nothing was changed
     * @throws CorruptRowException if the key holds something other than a count; nothing was changed
     */
    long increment(byte[] key, long delta, long ttlMillis, Deadline deadline);
}
