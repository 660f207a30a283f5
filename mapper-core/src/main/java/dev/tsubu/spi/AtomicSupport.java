package dev.tsubu.spi;

import dev.tsubu.LimitExceededException;
import dev.tsubu.OutcomeUnknownException;
import dev.tsubu.UnsupportedByStoreException;
import java.util.List;

/**
 * The part of a {@link Driver} that declares {@link Capability#ATOMIC_COMMIT}: it changes several keys and ordered sets
 * in one step.
 */
public interface AtomicSupport {
    /**
     * Returns whether one commit can span all keys and sets that start with {@code prefix}. On a cluster that takes a
     * hash tag. It does no I/O, and may turn false once the store has answered {@link Committed.Status#NOT_HERE}.
     */
    boolean isAtomic(byte[] prefix);

    /**
     * Applies up to 1,000 commits in a pipeline, each by itself, in any order. Two of them may name the same key.
     *
     * <p>A commit is one step: its conditions are checked, and if all hold, all of its changes are made. No reader, crash
     * or failover sees a part of it. A commit that changes nothing still checks its conditions at one moment.
     *
     * <p>A commit that {@linkplain Committed#failed fails} has changed nothing, unless the failure is an {@link
     * OutcomeUnknownException}; then it is applied whole or not at all. It fails with {@link LimitExceededException} if
     * the store cannot take it or one of its values, and with {@link UnsupportedByStoreException} if it {@linkplain
     * Commit#needs() needs} what is not declared.
     *
     * @return a result for each commit, in order. The method throws only if no commit can have been applied
     */
    List<Committed> commitAll(List<Commit> commits, Deadline deadline);
}
