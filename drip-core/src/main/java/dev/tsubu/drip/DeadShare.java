package dev.tsubu.drip;

import dev.tsubu.drip.internal.spi.Backend;
import dev.tsubu.drip.internal.spi.Measurable;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Tells how much of a directory a compaction would free, by asking the rule about the entries at random bytes of it. That
 * costs the same however large the directory is, and sees rows expire although nothing is written.
 */
record DeadShare(Backend backend, Measurable log, CompactionRule rule, Duration timeout) {
    private static final int FIRST_SAMPLES = 16;
    private static final int SAMPLES = 128;

    /** Returns whether entries that are dead, and have keys below {@code before}, seem to fill this share of the log. */
    boolean reaches(double share, long before) {
        // A few samples settle the usual case, in which little is dead.
        return estimate(FIRST_SAMPLES, before) >= share * 0.75 && estimate(SAMPLES, before) >= share;
    }

    private double estimate(int samples, long before) {
        long bytes = log.bytes();
        int dead = 0;
        // One from each equal part of the log, oldest first.
        for (int i = 0; i < samples; i++) {
            Entry entry = log.entryAt((long) ((i + ThreadLocalRandom.current().nextDouble()) * bytes / samples));
            if (entry == null || entry.key() >= before) {
                break;
            }
            if (new Candidates(backend, rule, List.of(entry), timeout).isDead(entry)) {
                dead++;
            }
        }
        return (double) dead / samples;
    }
}
