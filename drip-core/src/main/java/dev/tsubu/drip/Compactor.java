package dev.tsubu.drip;

import static java.util.Objects.requireNonNull;

import dev.tsubu.drip.internal.spi.DaemonThreads;
import dev.tsubu.drip.internal.spi.Read;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Compacts a {@link Drip} by itself, on a daemon thread, while others read and write. It is what the option
 * {@code keep} of a mapper's URI starts. Thread-safe.
 *
 * <p>A directory is compacted within seconds of about half of its bytes being due. A Drip on a server cannot be
 * measured, and is compacted at intervals of a tenth of the age, from a second to an hour. After a failure it warns
 * once, and keeps trying.
 */
public final class Compactor implements AutoCloseable {
    private final CountDownLatch closing = new CountDownLatch(1);
    private final Thread thread;
    private volatile BiConsumer<String, @Nullable Throwable> warnings = Compactor::log;

    private Compactor(Drip drip, @Nullable Duration keep, CompactionRule rule) {
        CompactionRule untilClosed = new EitherRule(candidate -> giveUpIfClosed(), rule);
        Upkeep upkeep = new Upkeep(drip, keep, untilClosed, this::warn);
        thread = DaemonThreads.named("drip-compactor").newThread(() -> run(upkeep));
    }

    /**
     * Starts to drop what is older than {@code keep}, as far as the rule lets it go. An entry's age is that of its key.
     *
     * @param rule is also asked about samples, on the compactor's thread, so it must remember nothing
     * @throws IllegalArgumentException if {@code keep} is negative
     */
    public static Compactor start(Drip drip, Duration keep, CompactionRule rule) {
        if (keep.isNegative()) {
            throw new IllegalArgumentException("The age to keep cannot be negative");
        }
        drip.deadEntriesKnown().set(true);
        return started(drip, Read.clamp(keep), rule);
    }

    /**
     * Starts a compactor that drops nothing. It warns, once for each open Drip, when what the rule would let go fills
     * most of a directory of 64 MiB or more, unless another compactor was {@linkplain #start started} on that Drip.
     */
    public static Compactor watch(Drip drip, CompactionRule rule) {
        return started(drip, null, rule);
    }

    /** Sends warnings, each a message and its cause or null, there and not to {@link System.Logger}. */
    public void warnTo(BiConsumer<String, @Nullable Throwable> listener) {
        warnings = requireNonNull(listener, "listener");
    }

    /**
     * Stops it, and waits for a step of compaction that is under way; closing the Drip first cuts that short. It leaves
     * the Drip open. Closing twice does nothing.
     */
    @Override
    public void close() {
        closing.countDown();
        try {
            if (!thread.equals(Thread.currentThread())) {
                thread.join();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static Compactor started(Drip drip, @Nullable Duration keep, CompactionRule rule) {
        Compactor compactor = new Compactor(drip, keep, requireNonNull(rule, "rule"));
        compactor.thread.start();
        return compactor;
    }

    private void run(Upkeep upkeep) {
        try {
            Duration pause = Upkeep.TICK;
            while (pause != null && !closing.await(pause.toNanos(), TimeUnit.NANOSECONDS)) {
                pause = upkeep.step();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private boolean giveUpIfClosed() {
        if (closing.getCount() == 0) {
            throw new DripClosedException("The compactor is closed", null);
        }
        return false;
    }

    private void warn(String message, @Nullable Throwable cause) {
        try {
            if (closing.getCount() > 0) {
                warnings.accept(message, cause);
            }
        } catch (RuntimeException ignored) {
            // A broken listener must not end the compaction.
        }
    }

    private static void log(String message, @Nullable Throwable cause) {
        System.getLogger("dev.tsubu.drip").log(System.Logger.Level.WARNING, message, cause);
    }
}
