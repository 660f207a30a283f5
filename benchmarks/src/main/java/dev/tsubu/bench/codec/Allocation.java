package dev.tsubu.bench.codec;

import com.sun.management.ThreadMXBean;
import dev.tsubu.bench.Bench;
import dev.tsubu.bench.Jvm;
import dev.tsubu.bench.Unit;
import dev.tsubu.bench.rows.Samples;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;
import java.util.function.IntFunction;

/**
 * Counts the bytes that encoding allocates beyond its result, against a copy of that result. Each virtual thread
 * encodes one row only, so that a buffer kept for each thread would show in full.
 */
public final class Allocation {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private static final int ROUNDS = 5;

    /** Where results go, so that the compiler cannot leave them out. */
    static volatile byte[] sink = new byte[0];

    private Allocation() {}

    /** The suite on a platform thread. */
    public static void onThisThread(Bench bench) throws InterruptedException {
        measure(bench, "", Runnable::run);
    }

    /** The suite on virtual threads. */
    public static void onVirtualThreads(Bench bench) throws InterruptedException, ReflectiveOperationException {
        ThreadFactory threads = Jvm.virtualThreads();
        measure(
                bench,
                " on a new virtual thread",
                task -> threads.newThread(task).start());
    }

    private static void measure(Bench bench, String where, Executor executor) throws InterruptedException {
        for (Shape shape : Shape.values()) {
            double extra = extraBytes(shape, bench.size(60, 30, 1), executor);
            bench.figure("encode " + shape + where + ", beyond its result", Unit.BYTES, extra);
        }
    }

    private static double extraBytes(Shape shape, int passes, Executor executor) throws InterruptedException {
        Trips<?> trips = shape.tripsOf(Contender.TSUBU);
        List<byte[]> results = Samples.first(Samples.COUNT, trips::encode);
        double encoding = Double.MAX_VALUE;
        double copying = Double.MAX_VALUE;
        // The least of several rounds is the one in which the compiler had finished and nothing else allocated.
        for (int round = 0; round < ROUNDS; round++) {
            encoding = Math.min(encoding, bytesPerCall(trips::encode, passes, executor));
            copying = Math.min(copying, bytesPerCall(n -> results.get(n).clone(), passes, executor));
        }
        return (double) Math.round(encoding - copying);
    }

    private static double bytesPerCall(IntFunction<byte[]> call, int passes, Executor executor)
            throws InterruptedException {
        Semaphore done = new Semaphore(0);
        List<Runnable> tasks = Samples.first(Samples.COUNT, n -> () -> {
            try {
                sink = call.apply(n);
            } finally {
                done.release();
            }
        });
        long before = allocated();
        for (int pass = 0; pass < passes; pass++) {
            tasks.forEach(executor::execute);
            done.acquire(Samples.COUNT);
        }
        return (double) (allocated() - before) / passes / Samples.COUNT;
    }

    /** Sums over all platform threads, since a virtual thread's bytes count as its carrier's. */
    private static long allocated() {
        return Arrays.stream(THREADS.getThreadAllocatedBytes(THREADS.getAllThreadIds()))
                .sum();
    }
}
