package dev.tsubu.drip.internal.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.drip.CompactionRule;
import dev.tsubu.drip.Drip;
import dev.tsubu.drip.Entry;
import dev.tsubu.drip.NewEntry;
import dev.tsubu.drip.TestDrips;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kills a process that is writing and compacting, and opens its directory. */
class KillTest {
    private static final String SCRATCH = "scratch";
    private static final String UPKEEP = "upkeep";

    @TempDir
    Path directory;

    @Test
    void acknowledgedEntriesSurviveAFewKills() throws Exception {
        kill(4);
    }

    @Test
    @Tag("slow")
    void acknowledgedEntriesSurviveManyKills() throws Exception {
        kill(30);
    }

    @Test
    void rowsSurviveAFewKillsUnderAutomaticCompaction() throws Exception {
        killUnderUpkeep(2);
    }

    @Test
    @Tag("slow")
    void rowsSurviveManyKillsUnderAutomaticCompaction() throws Exception {
        killUnderUpkeep(12);
    }

    private void killUnderUpkeep(int times) throws Exception {
        Random random = new Random(times);
        for (int round = 0; round < times; round++) {
            String uri = "drip:" + directory + "?sync=" + (round % 2 == 0 ? "always" : "os");
            List<String> lines = runAndKill(random, uri, UPKEEP);

            try (Drip drip = Drip.open(uri)) {
                assertThat(drip.horizon()).isPositive();
                assertThat(Logs.byTag(drip)).isEqualTo(Logs.byTag(Logs.all(drip)));
                for (String line : lines) {
                    assertThat(line).matches("\\d+ -?\\d+");
                    long key = Long.parseLong(line.split(" ", 2)[0]);
                    long seed = Long.parseLong(line.split(" ", 2)[1]);
                    if (key > drip.horizon()
                            || drip.older(Drip.END, tag(seed)).orElseThrow().key() <= key) {
                        assertThat(drip.fetch(key)).contains(new Entry(key, value(seed), List.of(tag(seed))));
                    }
                }
            }
        }
    }

    private void kill(int times) throws Exception {
        Random random = new Random(times);
        Map<Long, Long> seedsByKey = new HashMap<>();
        long lastKey = 0;
        for (int round = 0; round < times; round++) {
            String uri = "drip:" + directory + "?sync=" + (round % 2 == 0 ? "always" : "os");
            for (String line : runAndKill(random, uri)) {
                assertThat(line).matches("\\d+ -?\\d+");
                long key = Long.parseLong(line, 0, line.indexOf(' '), 10);
                assertThat(key).isGreaterThan(lastKey);
                assertThat(seedsByKey.put(key, Long.parseLong(line.substring(line.indexOf(' ') + 1))))
                        .isNull();
            }
            lastKey = Collections.max(seedsByKey.keySet());

            assertThat(Verifier.verify(directory).newestKey()).isGreaterThanOrEqualTo(lastKey);
            // Two rounds in three leave the recovery to the next writer, who may be killed in turn.
            if (round % 3 == 0 || round == times - 1) {
                try (Drip drip = Drip.open(uri)) {
                    seedsByKey.forEach((key, seed) ->
                            assertThat(drip.fetch(key)).contains(new Entry(key, value(seed), List.of(tag(seed)))));
                }
            }
        }
    }

    private static List<String> runAndKill(Random random, String... arguments) throws Exception {
        Process writer = Logs.startJava(Writer.class, arguments);
        try (BufferedReader output = writer.inputReader(UTF_8)) {
            List<String> lines = new ArrayList<>();
            for (int i = random.nextInt(300); i >= 0; i--) {
                lines.add(output.readLine());
            }
            LockSupport.parkNanos(random.nextInt(20_000_000));
            assertThat(writer.isAlive())
                    .as("the writer is alive, having printed %s", lines)
                    .isTrue();
            // Through the handle, which leaves the pipe open for the lines still in it.
            writer.toHandle().destroyForcibly();
            writer.waitFor();
            output.lines().forEach(lines::add);
            return lines;
        } finally {
            writer.destroyForcibly().waitFor();
        }
    }

    private static byte[] value(long seed) {
        Random random = new Random(seed);
        byte[] value = new byte[random.nextInt(3_000)];
        random.nextBytes(value);
        return value;
    }

    private static String tag(long seed) {
        return "tag" + seed % 50;
    }

    /** Prints the key of each acknowledged entry, with the seed of its contents. */
    static final class Writer {
        public static void main(String[] arguments) throws IOException {
            Drip drip = Drip.open(arguments[0]);
            if (arguments.length > 1) {
                Runnable upkeep = TestDrips.upkeep(drip, CompactionRule.superseded());
                // So that it has compacted at least once, however soon the kill comes.
                drip.writeAll(Collections.nCopies(500, NewEntry.of(new byte[3_000], SCRATCH)));
                upkeep.run();
                repeat(upkeep);
            } else {
                repeat(() -> {
                    drip.write(new byte[100], SCRATCH);
                    drip.compact(Drip.END, old -> old.entry().tags().contains(SCRATCH));
                });
            }
            for (int i = 0; i < 4; i++) {
                repeat(() -> {
                    long seed = ThreadLocalRandom.current().nextLong();
                    System.out.print(drip.write(value(seed), tag(seed)) + " " + seed + "\n");
                });
            }
            // Ends with the test, should that die first.
            System.exit(System.in.read());
        }

        private static void repeat(Runnable work) {
            new Thread(() -> {
                        while (true) {
                            work.run();
                        }
                    })
                    .start();
        }

        private Writer() {}
    }
}
