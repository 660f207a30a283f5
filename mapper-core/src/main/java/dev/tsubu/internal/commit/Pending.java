package dev.tsubu.internal.commit;

import dev.tsubu.internal.plan.Intent;
import dev.tsubu.spi.Item;
import org.jspecify.annotations.Nullable;

/**
 * An intent that has not ended yet.
 *
 * @param place where it stands in its batch
 * @param timesBlocked how often another write has stood in its path
 */
record Pending<K, R>(int place, Intent<K, R> intent, int timesBlocked) {

    Pending<K, R> afterReading(@Nullable Item found) {
        return new Pending<>(place, intent.afterReading(found), timesBlocked);
    }

    Pending<K, R> again(boolean wasBlocked) {
        return new Pending<>(place, intent.again(), wasBlocked ? timesBlocked + 1 : timesBlocked);
    }
}
