package dev.tsubu.bench;

import java.time.Duration;

/** How long a run takes, and so how far its figures can be trusted. */
public enum Effort {
    /** For the published figures. */
    FULL(7, 400, 4),
    /** For tuning. */
    BRIEF(5, 150, 6),
    /** Shows only that a benchmark runs and gets right answers. */
    SMOKE(1, 5, 0);

    final int rounds;
    final long sliceNanos;
    final int warmUpSlices;

    Effort(int rounds, int sliceMillis, int warmUpSlices) {
        this.rounds = rounds;
        this.sliceNanos = Duration.ofMillis(sliceMillis).toNanos();
        this.warmUpSlices = warmUpSlices;
    }
}
