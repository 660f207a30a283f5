package dev.tsubu.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** Threads that each repeat a call for a slice of time. Measures calls a second. */
public final class Load implements Measure {
    private static final long NANOS_BETWEEN_CLOCK_READS = 50_000;

    private final ThreadFactory factory;
    private final long sliceNanos;
    private final Call call;
    private final int[] next;

    /** One call, which throws if it gets a wrong answer. */
    public interface Call {
        /** Makes call number {@code n}: from 0 up, and never the same twice, across threads and rounds. */
        void make(int n) throws Exception;
    }

    Load(int threads, ThreadFactory factory, long sliceNanos, Call call) {
        this.factory = factory;
        this.sliceNanos = sliceNanos;
        this.call = call;
        this.next = new int[threads];
    }

    @Override
    public double take() throws Exception {
        AtomicLong start = new AtomicLong();
        CyclicBarrier ready = new CyclicBarrier(next.length, () -> start.set(System.nanoTime()));
        List<Callable<Integer>> workers = new ArrayList<>();
        for (int i = 0; i < next.length; i++) {
            int thread = i;
            workers.add(() -> {
                ready.await();
                return repeat(thread, start.get() + sliceNanos);
            });
        }
        ExecutorService pool = Executors.newFixedThreadPool(next.length, factory);
        try {
            long calls = 0;
            for (Future<Integer> worker : pool.invokeAll(workers)) {
                calls += worker.get();
            }
            return calls / Bench.secondsSince(start.get());
        } finally {
            pool.shutdown();
            // Or their ending would take time from the next contender.
            pool.awaitTermination(1, TimeUnit.MINUTES);
        }
    }

    private int repeat(int thread, long end) throws Exception {
        int first = next[thread];
        int turn = first;
        int stride = 1;
        long now = System.nanoTime();
        do {
            for (int i = 0; i < stride; i++) {
                call.make(turn++ * next.length + thread);
            }
            long before = now;
            now = System.nanoTime();
            // Reading the clock after each call would hide the difference between two very quick calls.
            stride = now - before < NANOS_BETWEEN_CLOCK_READS ? Math.min(2 * stride, 256) : Math.max(1, stride / 2);
        } while (now - end < 0);
        next[thread] = turn;
        return turn - first;
    }
}
