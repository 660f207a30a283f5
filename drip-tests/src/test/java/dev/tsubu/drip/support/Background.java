package dev.tsubu.drip.support;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** A call on a thread of its own. */
public final class Background<T> {
    /** Generous, for a loaded machine. */
    public static final Duration PATIENCE = Duration.ofSeconds(90);

    private final FutureTask<T> task;
    private final Thread thread;

    private Background(Callable<T> call) {
        task = new FutureTask<>(call);
        thread = new Thread(task);
        thread.setDaemon(true);
        thread.start();
    }

    public static <T> Background<T> start(Callable<T> call) {
        return new Background<>(call);
    }

    public static <T> List<Background<T>> start(int count, IntFunction<T> call) {
        return IntStream.range(0, count)
                .mapToObj(i -> start(() -> call.apply(i)))
                .toList();
    }

    /** Starts a call, and returns once it has been waiting for a while. */
    public static <T> Background<T> blocked(Callable<T> call) {
        Background<T> background = start(call);
        awaitBlocked(List.of(background));
        return background;
    }

    public static <T> void awaitBlocked(List<Background<T>> calls) {
        for (int round = 0; round < 3; round++) {
            LockSupport.parkNanos(20_000_000);
            for (Background<T> call : calls) {
                until(() -> call.thread.getState() != Thread.State.RUNNABLE);
                assertThat(call.task).isNotDone();
            }
        }
    }

    public static void until(BooleanSupplier condition) {
        long start = System.nanoTime();
        while (!condition.getAsBoolean()) {
            assertThat(Duration.ofNanos(System.nanoTime() - start)).isLessThan(PATIENCE);
            LockSupport.parkNanos(5_000_000);
        }
    }

    public T result() throws Exception {
        return task.get(PATIENCE.toSeconds(), SECONDS);
    }

    public Throwable failure() {
        ExecutionException failed = catchThrowableOfType(ExecutionException.class, this::result);
        assertThat(failed).as("the call's failure").isNotNull();
        return failed.getCause();
    }

    public boolean isDone() {
        return task.isDone();
    }

    public void interrupt() {
        thread.interrupt();
    }
}
