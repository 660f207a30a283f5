package dev.tsubu.internal.index;

import java.time.Clock;
import java.time.Duration;

/** A point in time by two clocks: the user's may stand still in a test, and the JVM's does while a machine sleeps. */
record Moment(Clock clock, long nanos, long millis) {
    static Moment now(Clock clock) {
        return new Moment(clock, System.nanoTime(), clock.millis());
    }

    /** Returns whether that much time has passed since, by either clock. */
    boolean isOlderThan(Duration age) {
        return System.nanoTime() - nanos >= age.toNanos() || clock.millis() - millis >= age.toMillis();
    }

    boolean isAfter(Moment other) {
        return nanos - other.nanos > 0;
    }
}
