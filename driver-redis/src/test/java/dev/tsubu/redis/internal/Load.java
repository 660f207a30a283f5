package dev.tsubu.redis.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.IntConsumer;

/** Threads that each repeat a step until closed. Whatever a step throws fails the test. */
final class Load implements AutoCloseable {
    private final List<Thread> threads = new ArrayList<>();
    private final Queue<Throwable> failures = new ConcurrentLinkedQueue<>();
    private final AtomicLongArray steps;
    private volatile boolean stopped;

    Load(int count, IntConsumer step) {
        this(Thread::new, count, step);
    }

    /** Starts the threads, each of which passes its number to {@code step}. */
    Load(ThreadFactory factory, int count, IntConsumer step) {
        steps = new AtomicLongArray(count);
        for (int i = 0; i < count; i++) {
            int id = i;
            threads.add(factory.newThread(() -> repeat(id, step)));
        }
        threads.forEach(Thread::start);
    }

    /** Returns once every thread has taken this many further steps. */
    void awaitSteps(int more) {
        long[] goals = new long[threads.size()];
        Arrays.setAll(goals, id -> steps.get(id) + more);
        for (int i = 0; i < goals.length; i++) {
            int id = i;
            Calls.await(() -> steps.get(id) >= goals[id] || !failures.isEmpty());
        }
    }

    void interruptAll() {
        threads.forEach(Thread::interrupt);
    }

    @Override
    public void close() {
        stopped = true;
        Calls.await(() -> threads.stream().noneMatch(Thread::isAlive));
        assertThat(failures).isEmpty();
    }

    private void repeat(int id, IntConsumer step) {
        try {
            while (!stopped) {
                step.accept(id);
                steps.incrementAndGet(id);
            }
        } catch (RuntimeException | AssertionError e) {
            failures.add(e);
        }
    }
}
