package dev.tsubu.bench.drip;

import dev.tsubu.bench.Bench;
import dev.tsubu.bench.Jvm;
import dev.tsubu.bench.Suite;
import dev.tsubu.bench.Unit;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * Writes, reopens and compacts long histories of tables in {@code -Xmx64m}, with almost no direct memory. It fails if the
 * heap runs out or grows with the history, if a row is wrong, or if compaction does not give the disk back.
 */
public final class DripHeap implements Suite {
    private static final List<String> FLAGS = List.of("-Xmx64m", "-XX:MaxDirectMemorySize=1m");
    private static final double MOST_GROWTH_MEGABYTES = 1;
    /** A last segment with no dead entry keeps its 32 MiB of zeros, and the reserve is as large. */
    private static final double MOST_LEFT_MEGABYTES = 70;

    @Override
    public void run(Bench bench) throws Exception {
        run(bench, History.UPDATES, bench.size(20_000_000, 5_000_000, 2_000), "updates of 1,000 rows");
        run(bench, History.KEYS, bench.size(5_000_000, 1_400_000, 2_000), "short-lived keys");
    }

    private static void run(Bench bench, History history, int writes, String what) throws Exception {
        String name = String.format(Locale.ROOT, "%,d %s in a 64 MB heap", writes, what);
        if (!bench.wants(name)) {
            return;
        }
        Path directory = bench.directory();
        String output = Jvm.output(FLAGS, History.class, history.name(), directory.toString(), String.valueOf(writes));
        double[] measured = Arrays.stream(output.split(" "))
                .mapToDouble(Double::parseDouble)
                .toArray();
        double left;
        try (Stream<Path> files = Files.list(directory)) {
            left = files.mapToLong(file -> file.toFile().length()).sum() / 1e6;
        }
        bench.figure(name + ": live heap after a tenth", Unit.MEGABYTES, measured[0]);
        bench.figure(name + ": live heap after all", Unit.MEGABYTES, measured[1]);
        bench.figure(name + ": put", Unit.PER_SECOND, writes / measured[2]);
        bench.figure(name + ": open after a clean close", Unit.SECONDS, measured[3]);
        bench.figure(name + ": open, rebuilding the index", Unit.SECONDS, measured[4]);
        bench.figure(name + ": compact", Unit.SECONDS, measured[5]);
        bench.figure(name + ": directory after compacting", Unit.MEGABYTES, left);
        Bench.check(measured[1] - measured[0] < MOST_GROWTH_MEGABYTES, "The heap grew with the history");
        Bench.check(left < MOST_LEFT_MEGABYTES, "Compaction did not give the disk back");
    }
}
