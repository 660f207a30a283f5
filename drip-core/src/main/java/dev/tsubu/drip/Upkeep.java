package dev.tsubu.drip;

import dev.tsubu.drip.internal.spi.Measurable;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** What a {@link Compactor} does each time that it wakes, and when it wakes next. For one thread. */
final class Upkeep {
    /** The shortest pause. */
    static final Duration TICK = Duration.ofSeconds(1);

    /** A little under a half, so that the error of a sample does not put off a compaction that is due. */
    private static final double DUE_SHARE = 0.45;
    /** Well over a half, so that of many samples none gives a false alarm. */
    private static final double WARNING_SHARE = 0.6;

    private static final long LARGE_BYTES = 64 << 20;
    /** Work that may have been in vain is followed by a pause this many times as long. */
    private static final int REST_FACTOR = 10;

    private static final Duration LONGEST_RETRY = Duration.ofSeconds(30);
    private static final Duration LONGEST_INTERVAL = Duration.ofHours(1);

    private final Drip drip;
    private final @Nullable Duration keep;
    private final CompactionRule rule;
    private final BiConsumer<String, @Nullable Throwable> warnings;
    private long horizonSeen = -1;
    private int failuresInARow;

    /** Creates the upkeep of a Drip; with a null {@code keep} it only warns. */
    Upkeep(Drip drip, @Nullable Duration keep, CompactionRule rule, BiConsumer<String, @Nullable Throwable> warnings) {
        this.drip = drip;
        this.keep = keep;
        this.rule = rule;
        this.warnings = warnings;
    }

    /** Does what is due, and returns the pause before the next step, or null if there will be nothing more to do. */
    @Nullable
    Duration step() {
        long start = System.nanoTime();
        try {
            Duration pause = keep == null ? watch(start) : compactIfDue(keep, start);
            failuresInARow = 0;
            return pause;
        } catch (DripClosedException e) {
            return null;
        } catch (DripCompactedException overtaken) {
            return restAfter(start);
        } catch (RuntimeException | OutOfMemoryError e) {
            if (failuresInARow++ == 0) {
                String job = keep == null ? "Measuring the Drip's dead entries" : "The Drip's automatic compaction";
                warnings.accept(job + " failed, and will be tried again: " + e.getMessage(), e);
            }
            return longer(restAfter(start), shorter(TICK.multipliedBy(failuresInARow), LONGEST_RETRY));
        }
    }

    private @Nullable Duration watch(long start) {
        if (drip.deadEntriesKnown().get() || !(drip.backend() instanceof Measurable log)) {
            return null;
        }
        long bytes = log.bytes();
        if (bytes < LARGE_BYTES) {
            return TICK;
        }
        if (deadShareOf(log).reaches(WARNING_SHARE, Drip.END)
                && !drip.deadEntriesKnown().getAndSet(true)) {
            warnings.accept(
                    "Dead entries fill most of the Drip's " + (bytes >> 20) + " MiB, since history is kept for ever."
                            + " To keep only 30 days of it, add keep=30d to the URI of the mapper or of tsubu drip"
                            + " serve, or start a Compactor",
                    null);
        }
        // Nobody asked for this work, and a warning is in no hurry.
        return restAfter(start).multipliedBy(5);
    }

    private Duration compactIfDue(Duration age, long start) {
        long before = Compaction.keyOf(Instant.now().minus(age));
        if (drip.backend() instanceof Measurable log) {
            if (deadShareOf(log).reaches(DUE_SHARE, before)) {
                CompactionResult result = drip.compact(before, rule);
                if (result.dropped() > 0) {
                    return TICK;
                }
            }
            return restAfter(start);
        }
        long horizon = drip.horizon();
        // If it has moved, another process is doing the work.
        horizonSeen = horizonSeen < 0 || horizon == horizonSeen
                ? drip.compact(before, rule).horizon()
                : horizon;
        return longer(restAfter(start), shorter(age.dividedBy(10), LONGEST_INTERVAL));
    }

    private DeadShare deadShareOf(Measurable log) {
        return new DeadShare(drip.backend(), log, rule, drip.callTimeout());
    }

    private static Duration restAfter(long start) {
        return longer(TICK, Duration.ofNanos(System.nanoTime() - start).multipliedBy(REST_FACTOR));
    }

    private static Duration longer(Duration one, Duration other) {
        return Collections.max(List.of(one, other));
    }

    private static Duration shorter(Duration one, Duration other) {
        return Collections.min(List.of(one, other));
    }
}
