package dev.tsubu.bench;

import java.time.Duration;

/** How long a run takes, and so how far its figures can be trusted. */
public enum Effort {
    /** For the published figures. */
    FULL(7, 200, 100),
    /** For tuning. */
    BRIEF(5, 150, 20),
    /** Shows only that a benchmark runs and gets right answers. */
    SMOKE(1, 5, 0);

    final int rounds;
    final long sliceNanos;
    final int mostWarmUps;

    Effort(int rounds, int sliceMillis, int mostWarmUps) {
        this.rounds = rounds;
        this.sliceNanos = Duration.ofMillis(sliceMillis).toNanos();
        this.mostWarmUps = mostWarmUps;
    }
}
