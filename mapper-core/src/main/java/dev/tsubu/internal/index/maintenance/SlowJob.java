package dev.tsubu.internal.index.maintenance;

import dev.tsubu.internal.store.Call;
import dev.tsubu.internal.store.Store;
import dev.tsubu.spi.Deadline;
import java.time.Duration;
import java.util.function.Consumer;

/** A background job that one process does once an hour, resting between its batches for most of the time. */
final class SlowJob {
    /** The time from the end of one pass to the next, by whichever process. */
    private static final Duration INTERVAL = Duration.ofHours(1);

    private static final Duration RENEW_AFTER = Duration.ofMinutes(10);
    private static final Duration SHORTEST_WORK = Duration.ofMillis(10);
    private static final Duration LONGEST_REST = Duration.ofSeconds(10);
    private static final int REST_PER_WORK = 49;

    private final Store store;
    private final Consumer<Duration> sleep;
    private final Lease lease;

    private Deadline renewal = Deadline.after(RENEW_AFTER);
    private long workingSince = System.nanoTime();

    SlowJob(Store store, byte[] leaseKey, Consumer<Duration> sleep) {
        this.store = store;
        this.sleep = sleep;
        this.lease = new Lease(store, leaseKey, INTERVAL);
    }

    /** Returns a call for the work, which rests before each batch. */
    Call call() {
        return store.backgroundCall("upkeep", this::rest);
    }

    /** Does the work, unless some process is doing it or has just done it. */
    void run(Runnable work) {
        if (lease.take(call())) {
            work.run();
            lease.renew(call());
        }
    }

    /** Waits for as long as a write may take. */
    void awaitWriters() {
        pause(store.settings().timeout());
    }

    private void rest() {
        Duration worked = Duration.ofNanos(System.nanoTime() - workingSince);
        if (worked.compareTo(SHORTEST_WORK) >= 0) {
            pause(worked.multipliedBy(REST_PER_WORK));
        }
    }

    private void pause(Duration time) {
        sleep.accept(time.compareTo(LONGEST_REST) < 0 ? time : LONGEST_REST);
        if (renewal.hasPassed()) {
            renewal = Deadline.after(RENEW_AFTER);
            lease.renew(call());
        }
        workingSince = System.nanoTime();
    }
}
