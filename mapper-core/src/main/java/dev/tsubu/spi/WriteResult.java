package dev.tsubu.spi;

import dev.tsubu.MapperException;
import org.jspecify.annotations.Nullable;

/** What became of one write of a batch: what {@link Driver#write} would have returned or thrown. */
public final class WriteResult {
    private static final WriteResult APPLIED = new WriteResult(true, null);
    private static final WriteResult NOT_APPLIED = new WriteResult(false, null);

    private final boolean applied;
    private final @Nullable MapperException failure;

    private WriteResult(boolean applied, @Nullable MapperException failure) {
        this.applied = applied;
        this.failure = failure;
    }

    /** Returns the result of a write that the store answered. */
    public static WriteResult of(boolean applied) {
        return applied ? APPLIED : NOT_APPLIED;
    }

    /** Returns the result of a write that failed. */
    public static WriteResult failed(MapperException failure) {
        return new WriteResult(false, failure);
    }

    /** Returns whether the store is known to have applied the write. */
    public boolean applied() {
        return applied;
    }

    /** Returns the failure, or null if the store answered. */
    public @Nullable MapperException failure() {
        return failure;
    }
}
