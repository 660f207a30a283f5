package dev.tsubu.internal.index;

import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The reasons that this mapper has to think that a ready index lacks entries. A repair in the background ends them. */
public final class Doubts {
    // Others go by their copy of the list for 5 seconds, and by default a write takes up to 2 more.
    private static final Duration UNTIL_ALL_KNOW = Duration.ofSeconds(8);
    private static final Duration AFTER_A_FAILURE = Duration.ofMinutes(1);

    private final Clock clock;
    private final Map<Duration, Moment> open = new ConcurrentHashMap<>();

    Doubts(Clock clock) {
        this.clock = clock;
    }

    /** Asks for a repair as soon as may be. */
    public void raise() {
        add(Duration.ZERO);
    }

    /** Asks for a repair once no writer that lacks an index can still be unaware that it is ready. */
    void raiseOnceAllKnow() {
        add(UNTIL_ALL_KNOW);
    }

    /** Puts off a repair that has failed. */
    public void postpone() {
        due().forEach(open::remove);
        add(AFTER_A_FAILURE);
    }

    /** A newer doubt replaces an older of its kind, since its repair serves both. */
    private void add(Duration delay) {
        open.put(delay, Moment.now(clock));
    }

    public boolean areDue() {
        return !due().isEmpty();
    }

    /** Runs a repair if one is due. Unless it throws, that ends the doubts that were due when it began. */
    public void settleBy(Runnable repair) {
        Map<Duration, Moment> due = due();
        if (!due.isEmpty()) {
            repair.run();
            due.forEach(open::remove);
        }
    }

    private Map<Duration, Moment> due() {
        Map<Duration, Moment> due = new HashMap<>(open);
        due.entrySet().removeIf(doubt -> !doubt.getValue().isOlderThan(doubt.getKey()));
        return due;
    }
}
