package dev.tsubu.drip;

import dev.tsubu.drip.internal.spi.Backend;
import java.time.Duration;

/** Gives tests in other packages a Drip over a backend of their making. */
public final class TestDrips {
    private TestDrips() {}

    @SuppressWarnings("exports") // Tests are patched into the module, and are no part of its API.
    public static Drip over(Backend backend) {
        return new Drip(backend, Duration.ofSeconds(30));
    }

    /** Returns one step of the automatic compaction, to which every entry is old. It throws where that would warn. */
    public static Runnable upkeep(Drip drip, CompactionRule rule) {
        return new Upkeep(drip, Duration.ofDays(-1), rule, (message, cause) -> {
            throw new AssertionError(message, cause);
        })::step;
    }

    @SuppressWarnings("exports")
    public static Backend backendOf(Drip drip) {
        return drip.backend();
    }
}
