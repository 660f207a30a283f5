package dev.tsubu.bench.drip;

import dev.tsubu.bench.Bench;
import dev.tsubu.bench.Measure;
import dev.tsubu.bench.Suite;
import dev.tsubu.bench.Unit;
import dev.tsubu.drip.Drip;
import dev.tsubu.tuplespace.Lease;
import dev.tsubu.tuplespace.Template;
import dev.tsubu.tuplespace.TupleSpace;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Random;
import java.util.function.IntFunction;

/**
 * {@code take} among 100,000 live tuples beside {@code take} among 100. Each space has a Drip of its own.
 * {@code sync=os} is the hard case, as no disk or network hides the cost of the search.
 */
public final class TupleSpaceTake implements Suite {
    private static final int FEW = 100;
    private static final Duration LEASE = Duration.ofMinutes(1);

    @Override
    public void run(Bench bench) throws Exception {
        compare(bench, "all match", n -> "job");
        compare(bench, "one matches", n -> "key-" + n);
    }

    private static void compare(Bench bench, String shape, IntFunction<String> firstField) throws Exception {
        int many = bench.size(100_000, 100_000, 300);
        Path large = fill(bench, many, firstField);
        Path small = fill(bench, FEW, firstField);
        for (String sync : new String[] {"os", "always"}) {
            int takes = sync.equals("os") ? bench.size(20_000, 10_000, 10) : bench.size(100, 30, 1);
            try (Drip largeDrip = Drip.open("drip:" + large + "?sync=" + sync);
                    Drip smallDrip = Drip.open("drip:" + small + "?sync=" + sync)) {
                String work = "take, " + shape + ", sync=" + sync;
                bench.compare(
                                work,
                                Unit.MICROSECONDS,
                                "among %,d".formatted(many),
                                taking(largeDrip, many, takes, firstField))
                        .against("among " + FEW, taking(smallDrip, FEW, takes, firstField))
                        .run();
            }
        }
    }

    private static Path fill(Bench bench, int tuples, IntFunction<String> firstField) throws IOException {
        Path directory = bench.directory();
        try (Drip drip = Drip.open("drip:" + directory + "?sync=os");
                TupleSpace space = TupleSpace.open(drip, "bench")) {
            for (int n = 0; n < tuples; n++) {
                space.write(firstField.apply(n), n);
            }
        }
        return directory;
    }

    /** Times only the taking. Each tuple is released, and the next take pays for reading both entries. */
    private static Measure taking(Drip drip, int tuples, int takes, IntFunction<String> firstField) {
        TupleSpace space = TupleSpace.open(drip, "bench");
        Random random = new Random(1);
        return () -> {
            long nanos = 0;
            for (int i = 0; i < takes; i++) {
                String wanted = firstField.apply(random.nextInt(tuples));
                Template template = Template.of(wanted, Template.ANY);
                long start = System.nanoTime();
                Lease lease = space.take(template, LEASE, Duration.ZERO).orElseThrow();
                nanos += System.nanoTime() - start;
                Bench.check(wanted.equals(lease.tuple().get(0)), "The tuple does not match");
                lease.release();
            }
            return nanos / 1e3 / takes;
        };
    }
}
