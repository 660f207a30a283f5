package dev.tsubu.redis.internal;

import dev.tsubu.spi.Deadline;

/** A thread stopped waiting, at its deadline or on an interrupt. The connection is unharmed. */
final class GaveUp extends RuntimeException {
    private static final long serialVersionUID = 1L;

    GaveUp() {
        super(null, null, false, false);
    }

    /** Returns whether the current thread may wait no longer. */
    static boolean isDue(Deadline deadline) {
        return deadline.hasPassed() || Thread.currentThread().isInterrupted();
    }

    /** Says why the current thread stopped waiting for {@code server}. */
    static String explain(Object server) {
        return Thread.currentThread().isInterrupted()
                ? "The thread was interrupted while it waited for " + server
                : server + " did not answer in time";
    }
}
