package dev.tsubu.redis.client.internal;

/** A thread stopped waiting, at its time limit or on an interrupt. The connection is unharmed. */
final class GaveUp extends RuntimeException {
    private static final long serialVersionUID = 1L;

    GaveUp() {
        super(null, null, false, false);
    }

    /** Returns whether the current thread may wait no longer. */
    static boolean isDue(TimeLimit limit) {
        return limit.hasPassed() || Thread.currentThread().isInterrupted();
    }

    /** Says why the current thread stopped waiting for {@code server}. */
    static String explain(Object server) {
        return Thread.currentThread().isInterrupted()
                ? "The thread was interrupted while it waited for " + server
                : server + " did not answer in time";
    }
}
