package dev.tsubu.spi;

import org.jspecify.annotations.Nullable;

/** The part of a {@link Driver} that declares {@link Capability#TOUCH}: it renews an expiry without being sent the value. */
public interface TouchSupport {
    /**
     * Reads a key and, in the same step, makes it expire in {@code ttlMillis}, sooner or later than it would have. The
     * value stays as it is; the token may change. It fails as a write does.
     *
     * @param ttlMillis at least 1
     * @param exceptPrefix a value that starts with these bytes, of which there is at least one, is only read
     * @param onlyIfExpiring whether a key that has no expiry is only read
     * @return null if the key is absent
     */
    @Nullable
    Touched getAndTouch(byte[] key, long ttlMillis, byte[] exceptPrefix, boolean onlyIfExpiring, Deadline deadline);

    /**
     * A key that was present.
     *
     * @param item what a read just after the step would have found
     * @param renewed whether it got the new expiry
     */
    record Touched(Item item, boolean renewed) {}
}
