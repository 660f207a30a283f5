package dev.tsubu.bench.codec;

import dev.tsubu.bench.Bench;
import dev.tsubu.bench.Comparison;
import dev.tsubu.bench.Effort;
import dev.tsubu.bench.Suite;
import dev.tsubu.bench.Unit;
import java.util.EnumMap;
import java.util.Map;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Times each shape's round trip in JMH, in a JVM of its own for each contender and round, and compares the sizes. */
public final class Codecs implements Suite {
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
            targets(shape).forEach((peer, target) -> {
                time.against(peer.title, target, () -> nanos(bench, shape, peer));
                size.against(peer.title, () -> shape.tripsOf(peer).meanBytes());
            });
            time.atMost(0, bench.size(3, 1, 1)).run();
            size.atMost(0, 1).run();
        }
    }

    private static Map<Contender, Double> targets(Shape shape) {
        return new EnumMap<>(Map.of(
                Contender.PROTOBUF,
                2.0,
                Contender.KRYO,
                1.7,
                Contender.JACKSON,
                5.0,
                Contender.MSGPACK,
                1.5,
                Contender.FORY,
                shape == Shape.TINY ? 3.0 : 0.85));
    }

    private static double nanos(Bench bench, Shape shape, Contender contender) throws RunnerException {
        // Jackson has far more code to compile than the others.
        int warmUps = contender == Contender.JACKSON ? 20 : 8;
        TimeValue slice = TimeValue.milliseconds(bench.size(200, 200, 1));
        OptionsBuilder options = new OptionsBuilder();
        options.include(RoundTrip.class.getName())
                .param("shape", shape.name())
                .param("contender", contender.name())
                .forks(bench.size(1, 1, 0))
                .warmupIterations(bench.size(warmUps, warmUps, 0))
                .warmupTime(slice)
                .measurementIterations(bench.size(3, 2, 1))
                .measurementTime(slice)
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT);
        return new Runner(options.build()).runSingle().getPrimaryResult().getScore();
    }
}
