package dev.tsubu.spi;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A lazy walk through a store, for one thread. It holds nothing that needs closing. */
@FunctionalInterface
public interface Batches<T> {
    /** Returns the next batch, which is of bounded size and may be empty, or null at the end. */
    @Nullable
    List<T> next(Deadline deadline);
}
