package dev.tsubu.memcached.internal;

import dev.tsubu.LimitExceededException;

/** The protocol's expiry field: 0 for never, seconds from now up to 30 days, and above that seconds since 1970. */
final class Expiry {
    private static final long LONGEST_RELATIVE = 30 * 24 * 60 * 60;

    /** A moment in 1970. A negative number would do on memcached, but makes twemproxy close the connection. */
    static final long PAST = LONGEST_RELATIVE + 1;

    private Expiry() {}

    static long field(long ttlMillis, long nowMillis) {
        if (ttlMillis == 0) {
            return 0;
        }
        // The server counts from its last whole second, so without one more the row could expire at once.
        long seconds = (ttlMillis + 999) / 1000 + 1;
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
