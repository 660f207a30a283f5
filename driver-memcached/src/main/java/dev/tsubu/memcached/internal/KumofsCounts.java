package dev.tsubu.memcached.internal;

import dev.tsubu.spi.Capability;
import dev.tsubu.spi.Deadline;
import dev.tsubu.spi.Item;
import dev.tsubu.spi.Write;
import dev.tsubu.spi.WriteResult;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Counts on kumofs, which inserts atomically only under a key that was never deleted and never expired. So a reset
 * stores 0, and there is no expiry.
 */
final class KumofsCounts extends CountView {
    private static final byte[] ZERO = {'0'};

    KumofsCounts(MemcachedDriver driver) {
        super(driver);
    }

    @Override
    public Set<Capability> capabilities() {
        return Set.of(Capability.INSERT, Capability.COMPARE_AND_SET);
    }

    @Override
    public List<@Nullable Item> getAll(List<byte[]> keys, Deadline deadline) {
        return driver.getAll(keys, deadline);
    }

    @Override
    public List<WriteResult> writeAll(List<Write> writes, Deadline deadline) {
        List<Write> puts = writes.stream()
                .map(write -> write.value() == null ? Write.put(write.key(), ZERO) : write)
                .toList();
        return driver.writeAll(puts, capabilities(), deadline);
    }
}
