package dev.tsubu.redis.internal;

import dev.tsubu.internal.waiting.Spin;
import dev.tsubu.redis.client.internal.Spinner;
import java.util.function.BooleanSupplier;

/** Gives the mapper's {@link Spin} to a pool of the client, which does not know the mapper. */
final class PoolSpin implements Spinner {
    private final Spin spin = new Spin();

    @Override
    public boolean untilReply(BooleanSupplier look) {
        return spin.untilReply(look);
    }

    @Override
    public void untilWoken(BooleanSupplier woken) {
        spin.untilWoken(woken);
    }
}
