package dev.tsubu.bench.codec;

import dev.tsubu.bench.Bench;
import dev.tsubu.bench.Comparison;
import dev.tsubu.bench.Effort;
import dev.tsubu.bench.Suite;
import dev.tsubu.bench.Unit;
import java.util.EnumSet;
import java.util.List;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * Times each shape's round trip in JMH, in a JVM of its own for each contender and round, and compares the sizes.
 * Then times a bean beside the same record.
 */
public final class Codecs implements Suite {
    private static final int WARM_UPS = 6;

    @Override
    public void run(Bench bench) throws Exception {
        if (bench.effort() == Effort.SMOKE) {
            // JMH refuses to start beside another run of it, which cannot spoil a smoke test.
            System.setProperty("jmh.ignoreLock", "true");
        }
        for (Shape shape : Shape.values()) {
            Comparison time = bench.compare(
                    "round trip, " + shape, Unit.NANOSECONDS, "Tsubu", () -> nanos(bench, shape, Contender.TSUBU));
            Comparison size = bench.compare(
                    "size, " + shape,
                    Unit.BYTES,
                    "Tsubu",
                    () -> shape.tripsOf(Contender.TSUBU).meanBytes());
            for (Contender peer : EnumSet.complementOf(EnumSet.of(Contender.TSUBU))) {
                time.against(peer.title, () -> nanos(bench, shape, peer));
                size.against(peer.title, () -> shape.tripsOf(peer).meanBytes());
            }
            time.atMost(0, bench.size(3, 1, 1)).run();
            size.atMost(0, 1).run();
        }
        for (String way : List.of("encode", "decode")) {
            bench.compare(way + " USER", Unit.NANOSECONDS, "Tsubu, bean", () -> nanos(bench, way, true))
                    .against("Tsubu, record", () -> nanos(bench, way, false))
                    .atMost(0, bench.size(3, 1, 1))
                    .run();
        }
    }

    private static double nanos(Bench bench, Shape shape, Contender contender) throws RunnerException {
        // Jackson has far more code to compile than the others.
        int warmUps = contender == Contender.JACKSON ? 16 : WARM_UPS;
        return nanos(
                bench,
                warmUps,
                new OptionsBuilder()
                        .include(RoundTrip.class.getName())
                        .param("shape", shape.name())
                        .param("contender", contender.name()));
    }

    private static double nanos(Bench bench, String way, boolean bean) throws RunnerException {
        return nanos(
                bench,
                WARM_UPS,
                new OptionsBuilder().include(Beans.class.getName() + "." + way).param("bean", Boolean.toString(bean)));
    }

    private static double nanos(Bench bench, int warmUps, ChainedOptionsBuilder options) throws RunnerException {
        TimeValue slice = TimeValue.milliseconds(bench.size(200, 200, 1));
        options.forks(bench.size(1, 1, 0))
                // Each JVM touches its heap as it starts, and a codec needs little.
                .jvmArgsAppend("-Xms128m", "-Xmx128m")
                .warmupIterations(bench.size(warmUps, warmUps, 0))
                .warmupTime(slice)
                .measurementIterations(bench.size(2, 2, 1))
                .measurementTime(slice)
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT);
        return new Runner(options.build()).runSingle().getPrimaryResult().getScore();
    }
}
