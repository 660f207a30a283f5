package dev.tsubu.spi;

/** The part of a {@link Driver} whose store can count exactly only if counts are kept in another way than rows. */
public interface CountViewSupport {
    /**
     * Returns the driver that counters use in place of this one. It does no I/O, and the result is never closed.
     *
     * <p>The view implements {@link IncrementSupport}, or declares {@link Capability#INSERT} and
     * {@link Capability#COMPARE_AND_SET}; for windows, {@link Capability#EXPIRY} too. A key that it has deleted may read
     * as the ASCII {@code 0}.
     */
    Driver countView();
}
