package dev.tsubu.internal.plan;

/** What planning an {@link Intent} comes to: a {@link RowChange}, or a reason why there is none. */
public sealed interface Plan permits RowChange, Plan.NoChange {

    /** Why there is nothing to commit. */
    enum NoChange implements Plan {
        /** The key already is as the call wants it. */
        ALREADY_DONE,
        /** The call would write nothing, but only on a guess about the key. */
        READ_FIRST
    }
}
