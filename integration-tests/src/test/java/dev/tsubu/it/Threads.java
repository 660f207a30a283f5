package dev.tsubu.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.spi.Deadline;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Phaser;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Races and waits for tests. */
public final class Threads {
    private Threads() {}

    public static <T> CompletableFuture<T> start(Supplier<T> task) {
        return CompletableFuture.supplyAsync(task, runnable -> new Thread(runnable).start());
    }

    /** Releases the tasks together, and returns their results or throws a failure. */
    public static <T> List<T> race(int threads, IntFunction<T> task) {
        Phaser ready = new Phaser(threads);
        List<CompletableFuture<T>> results = IntStream.range(0, threads)
                .mapToObj(thread -> start(() -> {
                    ready.arriveAndAwaitAdvance();
                    return task.apply(thread);
                }))
                .toList();
        return results.stream().map(CompletableFuture::join).toList();
    }

    public static void await(String what, BooleanSupplier condition) {
        Deadline deadline = Site.deadline();
        while (!condition.getAsBoolean()) {
            assertThat(deadline.hasPassed()).as("gave up waiting until " + what).isFalse();
            LockSupport.parkNanos(10_000_000);
        }
    }
}
