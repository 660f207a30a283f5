package dev.tsubu.internal.store;

import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;

/** The pauses of one loop that loses races. */
public final class Backoff {
    private static final long FIRST_NANOS = 100_000;
    private static final long LONGEST_NANOS = 20_000_000;

    private final Call call;
    private final long reserveNanos;
    private long limitNanos = FIRST_NANOS;

    Backoff(Call call, Duration timeout) {
        this.call = call;
        // An attempt begun at the last moment would end as "outcome unknown" on a healthy store.
        this.reserveNanos = timeout.toNanos() / 5;
    }

    /** Waits before the next attempt, or returns false if there is no time for one. */
    public boolean pause() {
        long spare = call.deadline().remainingNanos() - reserveNanos;
        if (spare <= 0) {
            return false;
        }
        // Half of the retries come at once. A loser that always slept would starve behind a winner that never does.
        LockSupport.parkNanos(Math.min(spare, ThreadLocalRandom.current().nextLong(-limitNanos, limitNanos)));
        limitNanos = Math.min(LONGEST_NANOS, limitNanos * 2);
        if (Thread.currentThread().isInterrupted()) {
            throw call.interrupted();
        }
        return true;
    }
}
