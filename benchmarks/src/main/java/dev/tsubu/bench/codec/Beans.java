package dev.tsubu.bench.codec;

import dev.tsubu.bench.rows.Samples;
import dev.tsubu.bench.rows.UserBean;
import dev.tsubu.bench.rows.UserBeanTable;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The JMH benchmarks of the shape USER as a bean with private fields, and as a record. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class Beans {
    @Param({"true", "false"})
    public boolean bean;

    private Trips<?> trips;
    private List<byte[]> stored;
    private int n;

    @Setup
    public void setUp() {
        trips = bean
                ? Shape.tsubu(UserBeanTable.SCHEMA, number -> new UserBean(Samples.user(number)), UserBean::id)
                : Shape.USER.tripsOf(Contender.TSUBU);
        stored = Samples.first(Samples.COUNT, trips::encode);
    }

    @Benchmark
    public byte[] encode() {
        n = (n + 1) % Samples.COUNT;
        return trips.encode(n);
    }

    @Benchmark
    public Object decode() {
        n = (n + 1) % Samples.COUNT;
        return trips.decode(n, stored.get(n));
    }
}
