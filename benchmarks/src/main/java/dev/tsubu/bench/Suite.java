package dev.tsubu.bench;

/** Benchmarks that share their servers and data. {@link Suites} lists them all. */
public interface Suite {
    /** Starts what it needs, measures through {@code bench}, and stops it again. Throws if an answer is wrong. */
    void run(Bench bench) throws Exception;
}
