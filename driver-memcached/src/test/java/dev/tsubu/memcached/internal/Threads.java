package dev.tsubu.memcached.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.tsubu.spi.Deadline;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

final class Threads {
    private Threads() {}

    record Waiter(Thread thread, FutureTask<Throwable> failure) {}

    /** Returns once the call waits for its reply. */
    static Waiter startWaiting(ThrowingCallable call) throws Exception {
        FutureTask<Throwable> failure = new FutureTask<>(() -> catchThrowable(call));
        Thread thread = new Thread(failure);
        thread.start();
        await(() -> thread.getState() == Thread.State.TIMED_WAITING);
        return new Waiter(thread, failure);
    }

    private static <T> FutureTask<T> start(Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        new Thread(task).start();
        return task;
    }

    /** Runs the work on several threads, and fails with the first of them that failed. */
    static void inParallel(int threads, IntConsumer work) throws Exception {
        List<FutureTask<Integer>> tasks = IntStream.range(0, threads)
                .mapToObj(thread -> start(() -> {
                    work.accept(thread);
                    return thread;
                }))
                .toList();
        for (FutureTask<Integer> task : tasks) {
            task.get();
        }
    }

    static void await(Callable<Boolean> condition) throws Exception {
        Deadline deadline = Client.patient();
        while (!condition.call()) {
            assertThat(deadline.hasPassed()).as("waited in vain").isFalse();
            Thread.sleep(10);
        }
    }

    /** Returns the driver's live threads for the server at a port. */
    static List<Thread> ofDriver(int port) {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("tsubu ")
                        && thread.getName().endsWith(":" + port))
                .toList();
    }
}
