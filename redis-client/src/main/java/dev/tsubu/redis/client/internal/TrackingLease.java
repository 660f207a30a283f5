package dev.tsubu.redis.client.internal;

import java.time.Duration;

/**
 * Says whether one server's invalidations are known to have arrived, but for those of the last second. It covers the
 * reads that are sent to that server after the lease was taken. Thread-safe, with one thread that renews it.
 *
 * <p>A server sends the invalidation of a write before it answers a command that was sent after the write's reply. So
 * the answer to a heartbeat proves the time at which the heartbeat was <em>sent</em>, however late it comes.
 */
public final class TrackingLease {
    /** The most that a cached value may lag behind the server. */
    public static final long MAX_LAG_NANOS = Duration.ofSeconds(1).toNanos();

    private final Node node;
    private volatile long from;
    private volatile long until;
    private volatile boolean ended;

    /** Creates a lease that does not hold until it is renewed. */
    TrackingLease(Node node) {
        this.node = node;
        from = System.nanoTime();
        until = from;
    }

    /** Returns whether the lease held at a moment just past, on {@link System#nanoTime()}. */
    public boolean holdsAt(long nanoTime) {
        return nanoTime - until < 0 && nanoTime - from >= 0 && !ended;
    }

    /** Returns whether the command was answered by this lease's server, and not redirected to another. */
    public boolean covers(Command command) {
        return node.equals(command.triedAt());
    }

    void renew(long heartbeatSentAt) {
        long now = System.nanoTime();
        if (now - until >= 0) {
            // A reader that found its value during the lapse must not be saved by this renewal.
            from = now;
        }
        until = heartbeatSentAt + MAX_LAG_NANOS;
    }

    /** Ends this lease, and returns one for later reads that lasts as long as this one would have. */
    TrackingLease replace() {
        end();
        TrackingLease next = new TrackingLease(node);
        next.until = until;
        return next;
    }

    void end() {
        ended = true;
    }
}
