package dev.tsubu.it;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** A clock that moves only when it is told to, or by a fixed step at each reading. */
public final class TestClock extends Clock {
    private final Duration step;
    private Instant now = Instant.parse("2026-01-01T00:00:00Z");

    private TestClock(Duration step) {
        this.step = step;
    }

    public static TestClock stopped() {
        return new TestClock(Duration.ZERO);
    }

    /** Returns a clock under which a mapper keeps no copy of a table's list of indexes, and waits for nobody's. */
    public static TestClock hurried() {
        return new TestClock(Duration.ofSeconds(6));
    }

    public synchronized void advance(Duration time) {
        now = now.plus(time);
    }

    @Override
    public synchronized Instant instant() {
        advance(step);
        return now;
    }

    @Override
    public ZoneId getZone() {
        return ZoneOffset.UTC;
    }

    @Override
    public Clock withZone(ZoneId zone) {
        throw new UnsupportedOperationException();
    }
}
