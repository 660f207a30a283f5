package dev.tsubu.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a suite measures with.
 *
 * <pre>{@code
 * bench.compare("get, 16 threads", Unit.PER_SECOND, "Tsubu", bench.load(16, n -> ...))
 *         .against("Jedis", 1.5, bench.load(16, n -> ...))
 *         .run();
 * }</pre>
 */
public final class Bench {
    private final Effort effort;
    private final Pattern only;
    private final Path scratch;
    private final List<Ratio> ratios = new ArrayList<>();
    private final List<Figure> figures = new ArrayList<>();

    private Bench(Effort effort, Pattern only, Path scratch) {
        this.effort = effort;
        this.only = only;
        this.scratch = scratch;
    }

    /** Runs the works of a suite in whose names {@code only} is found. */
    static SuiteResult run(Suite suite, Effort effort, Pattern only) throws Exception {
        Bench bench = new Bench(effort, only, Files.createTempDirectory("tsubu-bench"));
        try {
            suite.run(bench);
        } finally {
            delete(bench.scratch);
        }
        return new SuiteResult(effort, SuiteResult.thisMachine(), bench.ratios, bench.figures);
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
        return only.matcher(work).find();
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
        return new Load(threads, effort.sliceNanos, call);
    }

    /** Records a measurement that has neither peer nor target. */
    public void figure(String work, Unit unit, double value) {
        add(new Figure(work, unit, value, null));
    }

    /** Records a measurement that has no peer, and should be {@code target} or better. */
    public void figure(String work, Unit unit, double value, double target) {
        add(new Figure(work, unit, value, target));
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

    private void add(Figure figure) {
        if (wants(figure.work())) {
            figures.add(figure);
            System.out.println(figure.summary());
        }
    }
}
