package dev.tsubu.cli;

import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.concurrent.atomic.AtomicLong;

/** The system's clock, but for one thing: it skips ahead while a thread waits for others to notice a change of indexes. */
final class SkippingClock extends Clock {
    private final AtomicLong skippedSeconds = new AtomicLong();

    @Override
    public Instant instant() {
        boolean waiting = StackWalker.getInstance()
                .walk(frames ->
                        frames.limit(8).anyMatch(frame -> frame.getMethodName().equals("awaitOthers")));
        return Instant.now().plusSeconds(skippedSeconds.addAndGet(waiting ? 1 : 0));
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
