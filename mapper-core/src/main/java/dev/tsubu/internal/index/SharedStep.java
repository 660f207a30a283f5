package dev.tsubu.internal.index;

import dev.tsubu.internal.store.Call;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Work that many threads may need at the same moment, and that one of them does for all. */
final class SharedStep {
    private final AtomicReference<@Nullable CountDownLatch> running = new AtomicReference<>();

    /**
     * Returns once the work is done. If another thread's try leaves it undone, each waiter tries by itself, so that none
     * queues behind the failures of a store that is down.
     */
    void run(BooleanSupplier isDone, Runnable work, Call call) {
        CountDownLatch own = new CountDownLatch(1);
        CountDownLatch others = running.compareAndExchange(null, own);
        try {
            if (others != null) {
                others.await();
            }
            if (!isDone.getAsBoolean()) {
                work.run();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw call.interrupted();
        } finally {
            running.compareAndSet(own, null);
            own.countDown();
        }
    }
}
