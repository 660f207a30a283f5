package dev.tsubu.bench.drip;

import static java.util.stream.Collectors.joining;

import dev.tsubu.bench.Bench;
import dev.tsubu.drip.Drip;
import dev.tsubu.drip.Entry;
import dev.tsubu.drip.TagRange;
import java.time.Duration;
import java.util.Arrays;

/** What {@link DripScale} runs in a JVM of its own. Each step prints its measurements on one line. */
enum ScaleStep {
    /** Prints appends a second, and the live heap in MB. */
    WRITE,
    /** Prints the seconds that opening took. */
    OPEN,
    /** Prints reads a second in order and by tag, the seconds of the first scan of tags, and the live heap in MB. */
    READ;

    private static final int ENTRIES_PER_TAG = 10;

    /** Takes the step, the directory and the number of entries. */
    public static void main(String[] args) {
        int entries = Integer.parseInt(args[2]);
        String uri = "drip:" + args[1] + "?sync=os";
        long start = System.nanoTime();
        try (Drip drip = Drip.open(uri)) {
            double opening = Bench.secondsSince(start);
            double[] measured = switch (valueOf(args[0])) {
                case WRITE -> write(drip, entries);
                case OPEN -> new double[] {opening};
                case READ -> read(drip, entries);
            };
            checkNewestOfTag(drip, entries - 1, entries);
            System.out.println(Arrays.stream(measured).mapToObj(String::valueOf).collect(joining(" ")));
        }
    }

    private static double[] write(Drip drip, int entries) {
        long start = System.nanoTime();
        for (int i = 0; i < entries; i++) {
            drip.write(Entries.value(i), Entries.tag(i, entries / ENTRIES_PER_TAG));
        }
        return new double[] {entries / Bench.secondsSince(start), LiveHeap.megabytes()};
    }

    private static double[] read(Drip drip, int entries) {
        long start = System.nanoTime();
        long cursor = 0;
        for (int next = 0; next < entries; ) {
            for (Entry entry : drip.read(cursor, 1_000, 1, Duration.ZERO)) {
                Bench.check(Entries.number(entry.value()) == next++, "An entry is out of place");
                cursor = entry.key();
            }
        }
        double inOrder = entries / Bench.secondsSince(start);

        int tags = entries / ENTRIES_PER_TAG;
        start = System.nanoTime();
        for (int n = 0; n < tags; n++) {
            checkNewestOfTag(drip, entries - 1 - Entries.scattered(n, tags), entries);
        }
        double byTag = tags / Bench.secondsSince(start);

        start = System.nanoTime();
        Bench.check(drip.scanTags(TagRange.prefix(""), 1).size() == 1, "The tags are missing");
        return new double[] {inOrder, byTag, Bench.secondsSince(start), LiveHeap.megabytes()};
    }

    private static void checkNewestOfTag(Drip drip, int number, int entries) {
        Entry newest = drip.older(Drip.END, Entries.tag(number, entries / ENTRIES_PER_TAG))
                .orElseThrow();
        Bench.check(Entries.number(newest.value()) == number, "A tag has the wrong entry");
    }
}
