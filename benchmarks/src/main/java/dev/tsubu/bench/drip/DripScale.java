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

/**
 * Writes, reopens and reads a large Drip in a small heap. Entries have 100 bytes, and ten share each tag.
 *
 * <p>Each {@link ScaleStep} runs in a fresh JVM with {@code -Xmx64m}, so an open is timed as a restart meets it, with
 * the files in the page cache.
 */
public final class DripScale implements Suite {
    @Override
    public void run(Bench bench) throws Exception {
        Log log = new Log(bench.directory(), bench.size(10_000_000, 2_000_000, 1_000));
        String name = log.name() + " in a 64 MB heap";
        if (!bench.wants(name)) {
            return;
        }
        double[] written = log.step(ScaleStep.WRITE);
        bench.figure(name + ": append", Unit.PER_SECOND, written[0]);
        bench.figure(name + ": live heap after writing", Unit.MEGABYTES, written[1]);
        bench.compare(name + ": open", Unit.SECONDS, "after a clean close", log::reopen)
                .against("rebuilding the index", log::rebuild)
                .atMost(0, 1)
                .run();
        double[] read = log.step(ScaleStep.READ);
        bench.figure(name + ": read in order", Unit.PER_SECOND, read[0]);
        bench.figure(name + ": random read by tag", Unit.PER_SECOND, read[1]);
        bench.figure(name + ": first scanTags", Unit.SECONDS, read[2]);
        bench.figure(name + ": live heap after reading", Unit.MEGABYTES, read[3]);
    }

    private record Log(Path directory, int entries) {
        String name() {
            return String.format(Locale.ROOT, "%,d entries", entries);
        }

        double reopen() throws Exception {
            return step(ScaleStep.OPEN)[0];
        }

        /** Closing saves the index again. */
        double rebuild() throws Exception {
            Files.delete(directory.resolve("drip.index"));
            return reopen();
        }

        double[] step(ScaleStep step) throws Exception {
            String output = Jvm.output(
                    List.of("-Xmx64m"), ScaleStep.class, step.name(), directory.toString(), String.valueOf(entries));
            return Arrays.stream(output.split(" "))
                    .mapToDouble(Double::parseDouble)
                    .toArray();
        }
    }
}
