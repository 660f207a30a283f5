package dev.tsubu.bench.soak;

import dev.tsubu.bench.Bench;
import dev.tsubu.bench.Effort;
import dev.tsubu.bench.Suite;
import dev.tsubu.bench.Unit;
import dev.tsubu.spi.Deadline;
import dev.tsubu.testkit.RedisCluster;
import dev.tsubu.testkit.TestServer;
import java.io.File;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/**
 * Churns 1,000 indexed sessions a second, which live 2 seconds, on Redis, a cluster and Drip at once. Nobody sweeps or
 * compacts. The suite fails if keys, heap or disk grow, if a finder misses a living row, or if keys stay behind.
 */
public final class Soak implements Suite {

    private static final int SAMPLES = 40;
    // The list of indexes, and a note of the last slow pass over the rows and over each of the two indexes.
    private static final int FEW_KEYS = 4;
    private static final double MEGABYTE = 1e6;

    @Override
    public void run(Bench bench) throws Exception {
        if (!bench.wants("soak")) {
            return;
        }
        Path directory = bench.directory();
        try (TestServer redis = TestServer.redis();
                RedisCluster cluster = RedisCluster.start(3, 0);
                Churn onRedis = new Churn("Redis", redis.uri());
                Churn onCluster = new Churn("cluster", cluster.uri());
                Churn onDrip = new Churn("Drip", "drip:" + directory + "?sync=os&keep=2s")) {
            List<Churn> churns = List.of(onRedis, onCluster, onDrip);
            List<Gauge> gauges = new ArrayList<>();
            churns.forEach(churn ->
                    gauges.add(new Gauge("keys and members, " + churn.title(), Unit.COUNT, churn::keysAndMembers)));
            gauges.add(new Gauge("live heap, all three", Unit.BYTES, Soak::liveHeap));
            gauges.add(new Gauge("disk, Drip", Unit.BYTES, () -> sizeOf(directory.toFile())));
            Duration life = Duration.ofMillis(bench.size(2_000, 2_000, 100));

            churn(bench, churns, gauges, life);

            // A smoke run shares its machine, and shows only that the entries go.
            Deadline cleanBy = Deadline.after(life.plusSeconds(bench.size(20, 20, 120)));
            for (Churn churn : churns) {
                while (churn.keysAndMembers() > FEW_KEYS) {
                    Bench.check(!cleanBy.hasPassed(), churn.title() + ": the entries of expired rows stay");
                    Thread.sleep(200);
                }
                bench.figure("soak: keys afterwards, " + churn.title(), Unit.COUNT, (double) churn.keysAndMembers());
            }
            for (Gauge gauge : gauges) {
                gauge.report(bench);
            }
        }
    }

    private static void churn(Bench bench, List<Churn> churns, List<Gauge> gauges, Duration life)
            throws InterruptedException {
        // Less than two minutes would not reach a steady state, so a brief run is no shorter.
        Duration length = Duration.ofMillis(bench.size(120_000, 120_000, 200));
        int samples = bench.size(SAMPLES, SAMPLES, 2);
        Deadline start = Deadline.after(Duration.ZERO);
        CompletableFuture<?> all = CompletableFuture.allOf(churns.stream()
                .map(churn -> CompletableFuture.runAsync(
                        () -> churn.run(life, start.plus(length)), work -> new Thread(work).start()))
                .toArray(CompletableFuture<?>[]::new));
        for (int sample = 1; sample <= samples; sample++) {
            TimeUnit.NANOSECONDS.sleep(
                    start.plus(length.multipliedBy(sample).dividedBy(samples)).remainingNanos());
            gauges.forEach(Gauge::sample);
        }
        all.join();
    }

    private static long liveHeap() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }

    // A file that compaction removes meanwhile counts as empty.
    private static long sizeOf(File file) {
        File[] children = file.listFiles();
        return children == null
                ? file.length()
                : Arrays.stream(children).mapToLong(Soak::sizeOf).sum();
    }

    /** Something that must stay flat. */
    private record Gauge(String name, Unit unit, LongSupplier reading, List<Long> samples) {

        // Steady growth would make it 2. Upkeep and compaction come in bursts, so it is not exactly 1.
        private static final double MOST_GROWTH = 1.4;

        Gauge(String name, Unit unit, LongSupplier reading) {
            this(name, unit, reading, new ArrayList<>());
        }

        void sample() {
            samples.add(reading.getAsLong());
        }

        void report(Bench bench) throws Exception {
            long early = Collections.max(samples.subList(0, samples.size() / 2));
            long late = Collections.max(samples.subList(samples.size() / 2, samples.size()));
            double scale = unit == Unit.BYTES ? MEGABYTE : 1;
            Unit shown = unit == Unit.BYTES ? Unit.MEGABYTES : unit;
            bench.compare("soak: peak " + name, shown, "second minute", () -> late / scale)
                    .against("first minute", () -> early / scale)
                    .atMost(0, 1)
                    .run();
            Bench.check(bench.effort() == Effort.SMOKE || late <= MOST_GROWTH * early, name + " grew: " + samples);
        }
    }
}
