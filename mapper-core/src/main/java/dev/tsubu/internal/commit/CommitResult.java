package dev.tsubu.internal.commit;

import dev.tsubu.MapperException;
import dev.tsubu.internal.plan.RowChange;
import org.jspecify.annotations.Nullable;

/**
 * What became of one {@link RowChange}, or of several that commit together.
 *
 * @param failure what the caller is told, if the change was refused or has failed
 */
public record CommitResult(Status status, @Nullable MapperException failure) {

    static final CommitResult APPLIED = new CommitResult(Status.APPLIED, null);
    static final CommitResult NOTHING_TO_DELETE = new CommitResult(Status.NOTHING_TO_DELETE, null);
    static final CommitResult LOST = new CommitResult(Status.LOST, null);
    static final CommitResult BLOCKED = new CommitResult(Status.BLOCKED, null);
    static final CommitResult NOT_HERE = new CommitResult(Status.NOT_HERE, null);
    static final CommitResult NOT_NOW = new CommitResult(Status.NOT_NOW, null);

    public enum Status {
        APPLIED,
        /** It was a blind delete, and the key was absent. */
        NOTHING_TO_DELETE,
        /** The row, or the list of indexes, is no longer what the change was planned on. It may be planned again. */
        LOST,
        /** Another write that is under way stood in its path. It may be planned again. */
        BLOCKED,
        /** The store cannot make it in one step, and did nothing. */
        NOT_HERE,
        /** The store cannot make it in one step for a while, and did nothing. */
        NOT_NOW,
        /** It would break a unique index, and was not sent. */
        REFUSED,
        /** The store failed. The failure says whether the row may have been written. */
        FAILED
    }

    static CommitResult refused(MapperException reason) {
        return new CommitResult(Status.REFUSED, reason);
    }

    static CommitResult failed(MapperException cause) {
        return new CommitResult(Status.FAILED, cause);
    }
}
