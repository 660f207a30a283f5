package dev.tsubu.drip.internal.http;

import dev.tsubu.drip.internal.spi.DaemonThreads;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * Frees threads from clients that stop in the middle of a request or a reply. The JDK's server would block for ever;
 * an interrupt closes the connection.
 */
final class StallGuard {
    private final Map<Thread, Long> started = new ConcurrentHashMap<>();
    private final ScheduledExecutorService timer = DaemonThreads.timer("drip-server-stalls");
    private final long limitNanos;

    @SuppressWarnings("FutureReturnValueIgnored") // It runs until the timer is shut down.
    StallGuard(Duration limit) {
        limitNanos = limit.toNanos();
        timer.scheduleWithFixedDelay(this::sweep, limitNanos, limitNanos / 10, TimeUnit.NANOSECONDS);
    }

    /** Starts the time in which this thread's transfer must end. */
    void begin() {
        started.put(Thread.currentThread(), System.nanoTime());
    }

    /** Ends the transfer. No interrupt reaches the thread afterwards. */
    void end() {
        started.remove(Thread.currentThread());
        Thread.interrupted();
    }

    void close() {
        timer.shutdownNow();
    }

    private void sweep() {
        for (Thread candidate : started.keySet()) {
            started.computeIfPresent(candidate, (thread, start) -> {
                if (System.nanoTime() - start > limitNanos) {
                    thread.interrupt();
                }
                return start;
            });
        }
    }
}
