package dev.tsubu.memcached.internal;

import dev.tsubu.spi.Deadline;
import dev.tsubu.spi.Driver;
import dev.tsubu.spi.Item;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A driver as counters see it. The connections stay the driver's own. */
abstract class CountView implements Driver {
    final MemcachedDriver driver;

    CountView(MemcachedDriver driver) {
        this.driver = driver;
    }

    @Override
    public final String name() {
        return driver.name();
    }

    @Override
    public final int maxValueBytes() {
        return driver.maxValueBytes();
    }

    @Override
    public final @Nullable Item get(byte[] key, Deadline deadline) {
        return getAll(List.of(key), deadline).get(0);
    }

    @Override
    public final void ping(Deadline deadline) {
        driver.ping(deadline);
    }

    @Override
    public final void close() {}
}
