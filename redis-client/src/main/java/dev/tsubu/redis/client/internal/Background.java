package dev.tsubu.redis.client.internal;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Short jobs that must not hold a caller past its time limit: getting addresses, credentials or the master. */
final class Background {
    private Background() {}

    static void start(Runnable job) {
        Thread thread = new Thread(job, "tsubu-redis-lookup");
        thread.setDaemon(true);
        thread.start();
    }

    /** Returns the job's result, or throws {@link GaveUp} and leaves it running. */
    @SuppressWarnings("UnusedException") // GaveUp.explain tells the two apart.
    static <T> T await(Future<T> job, TimeLimit limit) throws ExecutionException {
        try {
            return job.get(limit.remainingNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new GaveUp();
        } catch (TimeoutException e) {
            throw new GaveUp();
        }
    }
}
