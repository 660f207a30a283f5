package dev.tsubu.internal.waiting;

import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;

/**
 * Lets the threads that wait for one server stay awake for a moment, since going to sleep and being woken takes longer
 * than a server on the same machine needs to answer. Between looks, each gives its core to any thread that wants it.
 *
 * <p>That is a loss if the server is further away, or if another thread keeps the core for a whole time slice. After
 * each such miss nobody spins for a while, and for much longer if misses are frequent. Any thread may call; a lost
 * update only shifts a pause.
 */
public final class Spin {
    private static final long MAX_NANOS = 200_000;
    private static final long MAX_PAUSE_NANOS = Duration.ofMillis(250).toNanos();
    /** Other callers give the core back sooner than this. */
    private static final long LOST_CORE_NANOS = Duration.ofMillis(1).toNanos();
    /** On a busy core, each turn lets the other callers run. On an idle one, these turns waste only microseconds. */
    private static final int FOLLOWER_TURNS = 8;
    /** A hit shortens the next pause by one such part. */
    private static final int PARTS = 64;

    private final LongSupplier nanoTime;
    private volatile long pauseNanos;
    private volatile long pausedUntil;

    /** Creates the spin of one server. */
    public Spin() {
        this(System::nanoTime);
    }

    Spin(LongSupplier nanoTime) {
        this.nanoTime = nanoTime;
        pausedUntil = nanoTime.getAsLong();
    }

    /** For the thread that reads a connection. Repeats a look that does not wait, and returns whether one found a reply. */
    public boolean untilReply(BooleanSupplier look) {
        long start = nanoTime.getAsLong();
        if (isPausedAt(start)) {
            return false;
        }
        boolean found;
        long took;
        do {
            giveWay();
            found = look.getAsBoolean();
            took = nanoTime.getAsLong() - start;
        } while (!found && took < MAX_NANOS);
        if (!found || took >= LOST_CORE_NANOS) {
            missed(start, took);
        } else if (pauseNanos >= PARTS) {
            long last = pauseNanos;
            pauseNanos = last - last / PARTS;
        }
        return found;
    }

    /** For a thread that another one will wake. Returns once that has happened, or when it is time to sleep. */
    public void untilWoken(BooleanSupplier woken) {
        long start = nanoTime.getAsLong();
        long now = start;
        for (int turn = 0; turn < FOLLOWER_TURNS && !isPausedAt(now) && !woken.getAsBoolean(); turn++) {
            giveWay();
            now = nanoTime.getAsLong();
            if (now - start >= LOST_CORE_NANOS) {
                missed(start, now - start);
            }
        }
    }

    private boolean isPausedAt(long time) {
        return time - pausedUntil < 0;
    }

    private void missed(long start, long took) {
        // Threads that were held up together, as by a garbage collection, count once.
        if (!isPausedAt(start)) {
            long pause = Math.min(2 * pauseNanos + took, MAX_PAUSE_NANOS);
            pauseNanos = pause;
            pausedUntil = start + took + pause;
        }
    }

    @SuppressWarnings("ThreadPriorityCheck") // Only speed depends on it.
    private static void giveWay() {
        Thread.yield();
    }
}
