package dev.tsubu.drip.internal.spi;

import dev.tsubu.drip.Drip;
import dev.tsubu.drip.DripCompactedException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A request for the entries after a key.
 *
 * @param after clamped to lie from 0 to the greatest key
 * @param tag null for all entries
 * @param n the most entries to return
 * @param atLeast how many to wait for, from 0 to {@code n}
 * @param maxWait clamped to lie from zero to {@link #FOR_EVER}
 * @param knownHorizon the horizon under which the reader started from 0, else 0
 * @param maxBytes the page may end early, even short of {@code atLeast}, after the entry with which its values and
 *     tags reach this size
 */
public record Read(
        long after, @Nullable String tag, int n, int atLeast, Duration maxWait, long knownHorizon, long maxBytes) {
    /** Longer than any process lives, and short enough that sums of a few fit a {@code long} of nanoseconds. */
    public static final Duration FOR_EVER = Duration.ofDays(365L * 50);

    /** Checks and clamps the request. */
    public Read {
        Tags.checkOptional(tag);
        if (atLeast < 0 || atLeast > n) {
            throw new IllegalArgumentException(
                    "A read needs 0 <= atLeast <= n, but atLeast is " + atLeast + " and n is " + n);
        }
        after = Math.max(0, Math.min(after, Drip.MAX_KEY));
        maxWait = clamp(maxWait);
    }

    /** Returns the nearest duration from zero to {@link #FOR_EVER}. */
    public static Duration clamp(Duration duration) {
        if (duration.isNegative()) {
            return Duration.ZERO;
        }
        return duration.compareTo(FOR_EVER) > 0 ? FOR_EVER : duration;
    }

    /** Throws if this read could miss dropped entries. One from 0 has seen nothing, so it misses no delete. */
    public void checkHorizon(long horizon) {
        if (after > 0 && after < horizon && horizon != knownHorizon) {
            throw new DripCompactedException(after, horizon);
        }
    }
}
