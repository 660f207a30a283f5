package dev.tsubu.internal.commit;

import dev.tsubu.internal.plan.Intent;
import dev.tsubu.spi.Item;
import org.jspecify.annotations.Nullable;

/**
 * An intent that has not ended yet.
 *
 * @param place where it stands in its batch
 * @param timesBlocked how often another write has stood in its path
 * @param fenced whether the store has declined to commit it in one step
 */
record Pending<K, R>(int place, Intent<K, R> intent, int timesBlocked, boolean fenced) {

    Pending<K, R> afterReading(@Nullable Item found) {
        return new Pending<>(place, intent.afterReading(found), timesBlocked, fenced);
    }

    Pending<K, R> again(boolean wasBlocked) {
        return new Pending<>(place, intent.again(), wasBlocked ? timesBlocked + 1 : timesBlocked, fenced);
    }

    /** Returns it to be planned again for the fenced protocol, on what it has read. */
    Pending<K, R> declined() {
        return new Pending<>(place, intent, timesBlocked, true);
    }
}
