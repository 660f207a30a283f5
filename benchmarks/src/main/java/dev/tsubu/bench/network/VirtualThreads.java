package dev.tsubu.bench.network;

import dev.tsubu.bench.Bench;
import dev.tsubu.bench.Jvm;
import dev.tsubu.bench.Measure;
import dev.tsubu.bench.Suite;
import dev.tsubu.bench.Unit;
import dev.tsubu.bench.store.Client;
import dev.tsubu.bench.store.LettuceClient;
import dev.tsubu.bench.store.TableClient;
import dev.tsubu.bench.store.Workload;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Virtual threads that wait for a Redis 1 ms away, beside one thread that keeps as many of Lettuce's calls in flight. */
public final class VirtualThreads implements Suite {
    private static final int IN_FLIGHT = 256;

    @Override
    public void run(Bench bench) throws Exception {
        try (DistantRedis redis = new DistantRedis();
                Client tsubu = new TableClient(redis.uri());
                LettuceClient lettuce = new LettuceClient(redis.port())) {
            Workload.fill(tsubu);
            Workload.fill(lettuce);
            for (Workload call : Workload.SINGLE) {
                bench.compare(
                                call.on(1) + ", " + IN_FLIGHT + " virtual threads",
                                Unit.PER_SECOND,
                                "Tsubu",
                                bench.load(IN_FLIGHT, Jvm.virtualThreads(), call.through(tsubu)))
                        .against("Lettuce, asynchronous", inFlight(bench, call, lettuce))
                        .run();
            }
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The callback passes a failure on.
    private static Measure inFlight(Bench bench, Workload call, LettuceClient lettuce) {
        Semaphore room = new Semaphore(IN_FLIGHT);
        AtomicLong calls = new AtomicLong();
        AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
        Measure starting = bench.load(1, n -> {
            room.acquire();
            calls.incrementAndGet();
            lettuce.start(call, n).whenComplete((reply, thrown) -> {
                if (thrown != null) {
                    failure.set(thrown);
                }
                room.release();
            });
        });
        return () -> {
            calls.set(0);
            long start = System.nanoTime();
            starting.take();
            // The time runs until the last reply, as it does for threads.
            room.acquire(IN_FLIGHT);
            double seconds = Bench.secondsSince(start);
            room.release(IN_FLIGHT);
            if (failure.get() != null) {
                throw new IllegalStateException("A call through Lettuce failed", failure.get());
            }
            return calls.get() / seconds;
        };
    }
}
