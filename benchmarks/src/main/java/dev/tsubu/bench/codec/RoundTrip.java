package dev.tsubu.bench.codec;

import dev.tsubu.bench.rows.Samples;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** The JMH benchmark: a record to a {@code byte[]} and back. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class RoundTrip {
    @Param
    public Shape shape;

    @Param
    public Contender contender;

    private Trips<?> trips;
    private int n;

    @Setup
    public void setUp() {
        trips = shape.tripsOf(contender);
    }

    @Benchmark
    public Object roundTrip(Blackhole blackhole) {
        n = (n + 1) % Samples.COUNT;
        byte[] bytes = trips.encode(n);
        blackhole.consume(bytes);
        return trips.decode(n, bytes);
    }
}
