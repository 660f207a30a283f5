package dev.tsubu.redis.client.internal;

import java.time.Duration;

/** How long a caller will still wait. A caller that has a deadline of its own passes a method of it. */
@FunctionalInterface
public interface TimeLimit {
    /** A limit that has passed. */
    TimeLimit PASSED = () -> 0;

    /** Returns the time left, which is zero once the limit has passed. */
    long remainingNanos();

    default boolean hasPassed() {
        return remainingNanos() == 0;
    }

    /** Returns the limit that is {@code timeout} from now. */
    static TimeLimit after(Duration timeout) {
        long end = System.nanoTime() + timeout.toNanos();
        return () -> Math.max(0, end - System.nanoTime());
    }
}
