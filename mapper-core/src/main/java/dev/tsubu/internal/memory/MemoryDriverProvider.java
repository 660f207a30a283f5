package dev.tsubu.internal.memory;

import dev.tsubu.spi.Capability;
import dev.tsubu.spi.Driver;
import dev.tsubu.spi.DriverProvider;
import dev.tsubu.spi.StoreUri;
import java.time.Clock;
import java.util.EnumSet;
import java.util.Set;

/** Opens {@code memory:}, each time with no rows. */
public final class MemoryDriverProvider implements DriverProvider {
    private static final int MEMCACHED_MAX_BYTES = (1 << 20) - 1024;

    @Override
    public Set<String> schemes() {
        return Set.of("memory");
    }

    @Override
    public Set<String> options(String scheme) {
        return Set.of("like");
    }

    @Override
    public Driver open(StoreUri uri, Clock clock) {
        if (!uri.location().matches("memory:(//)?")) {
            throw new IllegalArgumentException("memory: takes no host or name; each mapper has rows of its own");
        }
        String like = uri.options().get("like");
        if (like == null) {
            return new MemoryDriver(
                    "memory", EnumSet.complementOf(EnumSet.of(Capability.HISTORY)), Integer.MAX_VALUE, clock);
        }
        if (!like.equals("memcached")) {
            throw new IllegalArgumentException("The option like must be memcached");
        }
        return new MemoryDriver(
                "memory (like memcached)",
                EnumSet.of(
                        Capability.INSERT,
                        Capability.COMPARE_AND_SET,
                        Capability.COMPARE_AND_DELETE,
                        Capability.EXPIRY,
                        Capability.FLAGS),
                MEMCACHED_MAX_BYTES,
                clock);
    }
}
