package dev.tsubu.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.stream.Stream;

/**
 * What a suite measures with.
 *
 * <pre>{@code
 * bench.compare("get, 16 threads", Unit.PER_SECOND, "Tsubu", bench.load(16, n -> ...))
 *         .against("Jedis", bench.load(16, n -> ...))
 *         .run();
 * }</pre>
 */
public final class Bench {
    private final Effort effort;
    private final Selection selection;
    private final Path scratch;
    private final List<Ratio> ratios = new ArrayList<>();
    private final List<Figure> figures = new ArrayList<>();

    private Bench(Effort effort, Selection selection, Path scratch) {
        this.effort = effort;
        this.selection = selection;
        this.scratch = scratch;
    }

    /** Runs the selected works of a suite. */
    static SuiteResult run(Suite suite, Effort effort, Selection selection) throws Exception {
        Bench bench = new Bench(effort, selection, Files.createTempDirectory("tsubu-bench"));
        try {
            suite.run(bench);
        } finally {
            delete(bench.scratch);
        }
        return new SuiteResult(effort, SuiteResult.thisMachine(), Cores.arePinned(), bench.ratios, bench.figures);
    }

    public Effort effort() {
        return effort;
    }

    /** Returns the size that suits this run's effort. */
    public int size(int full, int brief, int smoke) {
        return switch (effort) {
            case FULL -> full;
            case BRIEF -> brief;
            case SMOKE -> smoke;
        };
    }

    /** Tells whether the run includes this work. Ask before a costly set-up; recording asks by itself. */
    public boolean wants(String work) {
        return selection.hasWork(work);
    }

    /** Tells whether the run includes this peer. Ask before a costly set-up; a comparison asks by itself. */
    public boolean wantsPeer(String peer) {
        return selection.hasPeer(peer);
    }

    /** Returns a new, empty directory, which is deleted when the suite ends. */
    public Path directory() throws IOException {
        return Files.createTempDirectory(scratch, "data");
    }

    /** Begins a comparison, whose ratios are in favour of {@code subject} when above 1. */
    public Comparison compare(String work, Unit unit, String subject, Measure measure) {
        return new Comparison(this, work, unit, subject, measure);
    }

    /** Returns a measure of calls a second, made by that many threads for a slice of time. */
    public Measure load(int threads, Load.Call call) {
        return load(threads, Executors.defaultThreadFactory(), call);
    }

    /** Returns such a measure on threads of another kind. */
    public Measure load(int threads, ThreadFactory factory, Load.Call call) {
        return new Load(threads, factory, effort.sliceNanos, call);
    }

    /** Records a measurement that has no peer. */
    public void figure(String work, Unit unit, double value) {
        if (wants(work)) {
            Figure figure = new Figure(work, unit, value);
            figures.add(figure);
            System.out.println(figure.summary());
        }
    }

    /** Ends the suite unless an answer is right. */
    public static void check(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalStateException(otherwise);
        }
    }

    /** Returns the seconds since a reading of {@link System#nanoTime}. */
    public static double secondsSince(long start) {
        return (System.nanoTime() - start) / 1e9;
    }

    /** Deletes a directory with all that it holds, for a suite that would otherwise fill the disk. */
    public static void delete(Path directory) throws IOException {
        try (Stream<Path> files = Files.walk(directory)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }

    void add(Ratio ratio) {
        ratios.add(ratio);
        System.out.println(ratio.summary());
    }
}
