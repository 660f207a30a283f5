package dev.tsubu.spring;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.springframework.cache.Cache;

/** Calls of a cache on threads of their own. */
final class Callers {
    private Callers() {}

    record Caller<T>(Thread thread, FutureTask<T> result) {
        /** Returns once the caller has ended, or waits with no deadline: for a load, not for the store. */
        void awaitJoining() {
            while (!result.isDone() && !isInALoad()) {
                LockSupport.parkNanos(1_000_000);
            }
        }

        private boolean isInALoad() {
            return thread.getState() == Thread.State.WAITING
                    && Arrays.stream(thread.getStackTrace())
                            .map(StackTraceElement::toString)
                            .anyMatch(frame -> frame.matches(".*(Flight.await|loadWithoutStore|Load.run)\\(.*"));
        }
    }

    static <T> Caller<T> start(Callable<T> call) {
        FutureTask<T> result = new FutureTask<>(call);
        Thread thread = new Thread(result);
        thread.start();
        return new Caller<>(thread, result);
    }

    static <T> List<T> results(List<Caller<T>> callers) {
        List<T> results = new ArrayList<>();
        for (Caller<T> caller : callers) {
            try {
                results.add(caller.result().get());
            } catch (InterruptedException | ExecutionException e) {
                throw new AssertionError(e);
            }
        }
        return results;
    }

    /** Has eight callers ask for the key "k" while its load is held up. */
    static void assertShareOneLoad(Cache cache) {
        AtomicInteger loads = new AtomicInteger();
        CountDownLatch mayEnd = new CountDownLatch(1);
        List<Caller<List<String>>> callers = Stream.generate(() -> start(() -> cache.<List<String>>get("k", () -> {
                    loads.incrementAndGet();
                    mayEnd.await();
                    return new ArrayList<>(List.of("loaded"));
                })))
                .limit(8)
                .toList();
        callers.forEach(Caller::awaitJoining);
        mayEnd.countDown();

        List<List<String>> values = results(callers);
        values.forEach(value -> value.add("changed"));
        assertThat(values).containsOnly(List.of("loaded", "changed"));
        assertThat(loads).hasValue(1);
    }
}
