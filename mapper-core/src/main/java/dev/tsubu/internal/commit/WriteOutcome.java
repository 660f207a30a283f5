package dev.tsubu.internal.commit;

import dev.tsubu.MapperException;
import dev.tsubu.internal.plan.Intent;
import dev.tsubu.spi.Write;
import org.jspecify.annotations.Nullable;

/**
 * How an {@link Intent} ended.
 *
 * @param written the write that was committed, if there was one
 * @param applied whether a row was stored or removed
 */
public record WriteOutcome(
        @Nullable Write written, boolean applied, @Nullable MapperException failure) {

    static final WriteOutcome NOTHING_WRITTEN = new WriteOutcome(null, false, null);

    static WriteOutcome failed(MapperException failure) {
        return new WriteOutcome(null, false, failure);
    }
}
