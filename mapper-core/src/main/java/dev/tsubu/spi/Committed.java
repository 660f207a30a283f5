package dev.tsubu.spi;

import dev.tsubu.MapperException;
import dev.tsubu.spi.Commit.Check;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What became of one {@link Commit}. */
public final class Committed {
    /** All conditions held, and all changes were made. */
    public static final Committed APPLIED = new Committed(Status.APPLIED, List.of(), null);

    /** Nothing was done, because these keys cannot change together here: they are in several slots, say. */
    public static final Committed NOT_HERE = new Committed(Status.NOT_HERE, List.of(), null);

    /** Nothing was done, because these keys cannot change together for a while: their slot is moving, say. */
    public static final Committed NOT_NOW = new Committed(Status.NOT_NOW, List.of(), null);

    private final Status status;
    private final List<Check> found;
    private final @Nullable MapperException failure;

    private Committed(Status status, List<Check> found, @Nullable MapperException failure) {
        this.status = status;
        this.found = found;
        this.failure = failure;
    }

    /**
     * Returns the result of a commit that did nothing, because conditions did not hold.
     *
     * @param found each key whose condition did not hold, in any order, with what a read would have found instead
     */
    public static Committed conflict(List<Check> found) {
        if (found.isEmpty()) {
            throw new IllegalArgumentException("A conflict names at least one key");
        }
        return new Committed(Status.CONFLICT, List.copyOf(found), null);
    }

    /** Returns the result of a commit that failed. */
    public static Committed failed(MapperException failure) {
        return new Committed(Status.FAILED, List.of(), failure);
    }

    /** Returns which kind of result this is. */
    public Status status() {
        return status;
    }

    /** Returns the keys of a {@link #conflict} as they were found. Other results have none. */
    public List<Check> found() {
        return found;
    }

    /** Returns the failure, or null if the store answered. */
    public @Nullable MapperException failure() {
        return failure;
    }

    @Override
    public String toString() {
        return failure == null ? status.toString() : status + ": " + failure;
    }

    /** The kinds of result. */
    public enum Status {
        /** See {@link Committed#APPLIED}. */
        APPLIED,
        /** See {@link Committed#conflict}. */
        CONFLICT,
        /** See {@link Committed#NOT_HERE}. */
        NOT_HERE,
        /** See {@link Committed#NOT_NOW}. */
        NOT_NOW,
        /** See {@link Committed#failed}. */
        FAILED
    }
}
