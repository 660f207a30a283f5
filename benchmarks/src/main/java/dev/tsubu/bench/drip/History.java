package dev.tsubu.bench.drip;

import static java.util.stream.Collectors.joining;

import dev.tsubu.Mapper;
import dev.tsubu.bench.Bench;
import dev.tsubu.drip.Drip;
import dev.tsubu.driver.drip.DripTables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.DoubleStream;

/** A long history of tables, which {@link DripHeap} has written, reopened and compacted in a JVM of its own. */
enum History {
    /** Updates of 1,000 rows. */
    UPDATES,
    /** Keys that are written once and expire, after 1,000 rows that stay. */
    KEYS;

    private static final int ROWS = 1_000;

    /**
     * Takes the history, the directory and the number of writes. Prints the live heap in MB after a tenth of the writes
     * and after all, and the seconds of writing, reopening, rebuilding the index and compacting.
     */
    public static void main(String[] args) throws IOException {
        History history = valueOf(args[0]);
        String uri = "drip:" + args[1] + "?sync=os";
        int writes = Integer.parseInt(args[2]);
        DoubleStream.Builder measured = DoubleStream.builder();

        long start = System.nanoTime();
        try (Mapper mapper = Mapper.open(uri)) {
            UPDATES.write(mapper, 0, ROWS);
            history.write(mapper, ROWS, ROWS + writes / 10);
            measured.add(LiveHeap.megabytes());
            history.write(mapper, ROWS + writes / 10, ROWS + writes);
            measured.add(LiveHeap.megabytes());
        }
        measured.add(Bench.secondsSince(start));

        measured.add(history.reopen(uri, writes));
        Files.delete(Path.of(args[1], "drip.index"));
        measured.add(history.reopen(uri, writes));
        measured.add(history.compact(uri, writes));
        System.out.println(measured.build().mapToObj(String::valueOf).collect(joining(" ")));
    }

    private void write(Mapper mapper, int from, int to) {
        CounterTable counters = CounterTable.open(mapper);
        VisitTable visits = VisitTable.open(mapper);
        for (int n = from; n < to; n++) {
            if (this == UPDATES) {
                counters.put(new Counter(n % ROWS, n / ROWS));
            } else {
                visits.put(Visit.numbered(n));
            }
        }
    }

    private double reopen(String uri, int writes) {
        // A clock by which nothing has expired yet.
        Clock earlier = Clock.offset(Clock.systemUTC(), Duration.ofDays(-1));
        long start = System.nanoTime();
        try (Mapper mapper = Mapper.builder(uri).clock(earlier).build()) {
            double seconds = Bench.secondsSince(start);
            checkCounters(mapper, writes);
            for (int i = 0; this == KEYS && i < ROWS; i++) {
                Visit visit = Visit.numbered(ROWS + Entries.scattered(i, writes));
                Bench.check(VisitTable.open(mapper).get(visit.token()).equals(Optional.of(visit)), "A key is lost");
            }
            return seconds;
        }
    }

    private double compact(String uri, int writes) {
        Clock later = Clock.offset(Clock.systemUTC(), Duration.ofMinutes(1));
        try (Drip drip = Drip.open(uri);
                Mapper mapper = Mapper.builder(DripTables.driver(drip)).build()) {
            long start = System.nanoTime();
            drip.compact(Drip.END, DripTables.compactionRule(later));
            double seconds = Bench.secondsSince(start);
            checkCounters(mapper, writes);
            Bench.check(drip.head(2 * ROWS).size() <= ROWS + 10, "Compaction left dead entries");
            return seconds;
        }
    }

    private void checkCounters(Mapper mapper, int writes) {
        CounterTable counters = CounterTable.open(mapper);
        int count = this == UPDATES ? writes / ROWS : 0;
        for (long id = 0; id < ROWS; id++) {
            Bench.check(counters.get(id).equals(Optional.of(new Counter(id, count))), "A row has the wrong value");
        }
    }
}
