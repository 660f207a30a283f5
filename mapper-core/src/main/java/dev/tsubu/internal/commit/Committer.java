package dev.tsubu.internal.commit;

import dev.tsubu.internal.plan.RowChange;
import java.util.List;

/** Applies planned changes to the store. A committer serves one attempt of one call, and never retries. */
interface Committer {

    /**
     * Commits changes of distinct keys, each by itself, and returns a result for each, in order.
     *
     * @throws MapperException only if no row was written
     */
    List<CommitResult> commit(List<RowChange> changes);
}
