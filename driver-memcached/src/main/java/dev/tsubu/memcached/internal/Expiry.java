package dev.tsubu.memcached.internal;

import dev.tsubu.LimitExceededException;
import java.time.Instant;

/** The protocol's expiry field: 0 for never, seconds from now up to 30 days, and above that seconds since 1970. */
final class Expiry {
    static final long LONGEST_RELATIVE = 30 * 24 * 60 * 60;

    /** A moment in 1970. A negative number would do on memcached, but makes twemproxy close the connection. */
    static final long PAST = LONGEST_RELATIVE + 1;

    private Expiry() {}

    static long field(long ttlMillis, long nowMillis) {
        if (ttlMillis == 0) {
            return 0;
        }
        // The server counts from its last whole second, so without one more the row could expire at once.
        return ofSeconds((ttlMillis + 999) / 1000 + 1, nowMillis);
    }

    /**
     * Returns when a key expires that had {@code seconds} left (-1 for never) at the second {@code now}.
     *
     * <p>This and {@link #fieldUntil} count in whole seconds, as the server does, and round nothing up. Otherwise each
     * update would add to a row's life, and a busy row would never expire.
     */
    static Instant end(long seconds, long now) {
        return seconds < 0 ? Instant.MAX : Instant.ofEpochSecond(now + seconds);
    }

    /** Returns the field that leaves a key's {@link #end} as it is. */
    static long fieldUntil(Instant end, long nowMillis) {
        if (end.equals(Instant.MAX)) {
            return 0;
        }
        return ofSeconds(Math.max(1, end.getEpochSecond() - nowMillis / 1000), nowMillis);
    }

    private static long ofSeconds(long seconds, long nowMillis) {
        if (seconds <= LONGEST_RELATIVE) {
            return seconds;
        }
        long moment = nowMillis / 1000 + seconds;
        if (moment > Integer.MAX_VALUE) {
            throw new LimitExceededException("the memcached protocol cannot hold an expiry after 19 January 2038");
        }
        return moment;
    }
}
