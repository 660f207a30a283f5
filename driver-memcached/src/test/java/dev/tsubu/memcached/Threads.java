package dev.tsubu.memcached;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.spi.Deadline;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

final class Threads {
    private Threads() {}

    static <T> FutureTask<T> start(Callable<T> work) {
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
