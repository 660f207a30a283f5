package dev.tsubu.driver.drip;

import static java.util.Objects.requireNonNull;

import dev.tsubu.drip.CompactionRule;
import dev.tsubu.drip.Compactor;
import dev.tsubu.drip.Drip;
import dev.tsubu.driver.drip.internal.DripDriver;
import dev.tsubu.driver.drip.internal.TableRule;
import dev.tsubu.spi.Driver;
import java.time.Clock;

/**
 * Keeps tables on a {@link Drip} that the application has opened itself, to share it with its own entries or a
 * tuple space. Otherwise {@code Mapper.open("drip:dir")} is all that it takes.
 *
 * <p>Tables use the tags that start with {@code tsubu.}, so give your own entries others.
 */
public final class DripTables {
    private DripTables() {}

    /** Does what {@link #driver(Drip, Clock)} does, with the system clock. */
    public static Driver driver(Drip drip) {
        return driver(drip, Clock.systemUTC());
    }

    /**
     * Returns a driver for {@code Mapper.builder(Driver)}. Closing it, or its mapper, leaves the Drip open.
     *
     * @param clock the time by which rows expire, which should be the mapper's clock too
     */
    public static Driver driver(Drip drip, Clock clock) {
        return DripDriver.borrowing(requireNonNull(drip, "drip"), requireNonNull(clock, "clock"));
    }

    /** Does what {@link #compactionRule(Clock)} does, with the system clock. */
    public static CompactionRule compactionRule() {
        return compactionRule(Clock.systemUTC());
    }

    /**
     * Returns the rule for {@link Drip#compact} or a {@link Compactor} that lets go of the superseded, deleted and
     * expired rows and index entries of every table, and of nothing else. No read by key, scan or query notices; history
     * and the change feed lose what was dropped. A reader of the feed gets a delete for an expired row, or is told to
     * start again. Combine it with other rules by {@link CompactionRule#or}: inside a lambda, it leaves the index entries
     * of expired rows for an open mapper to remove.
     *
     * @param clock the time by which rows expire, which should be the mapper's clock too
     */
    public static CompactionRule compactionRule(Clock clock) {
        return new TableRule(requireNonNull(clock, "clock"));
    }
}
