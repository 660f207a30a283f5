package dev.tsubu.internal.commit;

import dev.tsubu.MapperException;
import dev.tsubu.internal.plan.RowChange;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** The results of a batch of changes, as far as they are known. A change without one is open, and may still commit. */
final class Results {

    private final Map<String, CommitResult> byKey = new HashMap<>();

    boolean isOpen(RowChange change) {
        return !byKey.containsKey(change.key().text());
    }

    boolean has(RowChange change, CommitResult.Status status) {
        return of(change).status() == status;
    }

    CommitResult of(RowChange change) {
        return Objects.requireNonNull(byKey.get(change.key().text()));
    }

    /** Gives an open change its result. */
    void close(RowChange change, CommitResult result) {
        byKey.putIfAbsent(change.key().text(), result);
    }

    void block(RowChange change) {
        close(change, CommitResult.BLOCKED);
    }

    /** Refuses a change even if it is blocked, since another attempt would not help. The first reason stays. */
    void refuse(RowChange change, MapperException reason) {
        byKey.remove(change.key().text(), CommitResult.BLOCKED);
        close(change, CommitResult.refused(reason));
    }
}
