package dev.tsubu.spi;

import java.time.Duration;

/** The moment by which a call must return or throw, on {@link System#nanoTime()}. Immutable. */
public final class Deadline {
    // Far enough to mean "never", near enough that sums of a few cannot overflow.
    private static final Duration LONGEST = Duration.ofDays(365L * 30);

    private final long nanoTime;

    private Deadline(long nanoTime) {
        this.nanoTime = nanoTime;
    }

    /** Returns the deadline that is {@code timeout} from now. */
    public static Deadline after(Duration timeout) {
        return new Deadline(System.nanoTime() + nanos(timeout));
    }

    /** Returns a deadline that is later than this one by {@code extra}. */
    public Deadline plus(Duration extra) {
        return new Deadline(nanoTime + nanos(extra));
    }

    /** Returns the time left, which is zero once the deadline has passed. */
    public long remainingNanos() {
        return Math.max(0, nanoTime - System.nanoTime());
    }

    /** Returns the time left for a socket timeout: rounded up, and never 0, which sockets take as "for ever". */
    public int remainingMillis() {
        return (int) Math.min(Integer.MAX_VALUE, remainingNanos() / 1_000_000 + 1);
    }

    /** Returns whether no time is left. */
    public boolean hasPassed() {
        return remainingNanos() == 0;
    }

    private static long nanos(Duration duration) {
        return (duration.compareTo(LONGEST) > 0 ? LONGEST : duration).toNanos();
    }
}
