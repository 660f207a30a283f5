package dev.tsubu.internal.index.maintenance;

import dev.tsubu.spi.Deadline;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Runs the {@link TableUpkeep} of one mapper's tables on daemon threads: one from the first indexed table on, and one more
 * while a slow pass or a repair lasts. They are never interrupted, since that would close the files of an embedded store.
 */
public final class UpkeepThreads {

    private static final Duration TICK = Duration.ofSeconds(2);

    private final List<TableUpkeep<?, ?>> tables = new CopyOnWriteArrayList<>();
    private final CountDownLatch stopped = new CountDownLatch(1);

    private volatile @Nullable Thread ticker;
    private volatile @Nullable Thread slowPass;
    private volatile @Nullable Thread repair;

    /** Looks after the table from now on, if it has indexes. */
    public synchronized void add(TableUpkeep<?, ?> table) {
        if (table.hasIndexes() && stopped.getCount() > 0) {
            tables.add(table);
            if (ticker == null) {
                ticker = start("tsubu-upkeep", this::tickUntilStopped);
            }
        }
    }

    /** Tells the threads to end. One that is in a call to the driver ends when closing the driver fails that call. */
    public synchronized void stop() {
        tables.forEach(TableUpkeep::stop);
        stopped.countDown();
    }

    /** Waits for the threads to end, but not past the deadline or an interrupt. */
    public void awaitEnd(Deadline deadline) {
        join(ticker, deadline);
        join(slowPass, deadline);
        join(repair, deadline);
    }

    private void tickUntilStopped() {
        boolean more = false;
        while (sleep(more ? Duration.ZERO : TICK)) {
            more = false;
            for (TableUpkeep<?, ?> table : tables) {
                try {
                    more |= table.removeExpired();
                    if (table.watchList() && isIdle(repair)) {
                        repair = start(
                                "tsubu-upkeep-repair",
                                () -> tables.stream()
                                        .filter(TableUpkeep::watchList)
                                        .forEach(TableUpkeep::repair));
                    }
                    startSlowPassIfWanted(table);
                } catch (OutOfMemoryError e) {
                    // The application may well recover, and must not then run on without upkeep.
                    table.warn(e);
                }
            }
        }
    }

    private void startSlowPassIfWanted(TableUpkeep<?, ?> table) {
        if (isIdle(slowPass) && table.wantsSlowPass()) {
            // It goes through all tables, so that a large one cannot take every turn.
            slowPass = start(
                    "tsubu-upkeep-pass",
                    () -> tables.stream()
                            .filter(TableUpkeep::wantsSlowPass)
                            .forEach(wanting -> wanting.passSlowly(this::sleepOrGiveUp)));
        }
    }

    private static boolean isIdle(@Nullable Thread thread) {
        return thread == null || !thread.isAlive();
    }

    private void sleepOrGiveUp(Duration time) {
        if (!sleep(time)) {
            throw new CancellationException("The mapper is closed");
        }
    }

    /** Returns false as soon as the thread is to end. */
    private boolean sleep(Duration time) {
        try {
            return !stopped.await(time.toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            // A container is ending the application's threads.
            Thread.currentThread().interrupt();
            return false;
        }
    }

    private static Thread start(String name, Runnable work) {
        // It outlives the request that opened the table, and must not keep that request's thread locals.
        Thread thread = new Thread(null, work, name, 0, false);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    private static void join(@Nullable Thread thread, Deadline deadline) {
        // A listener may close the mapper from one of these threads.
        if (thread != null && !thread.equals(Thread.currentThread())) {
            try {
                thread.join(deadline.remainingMillis());
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
