package dev.tsubu.internal.plan;

import org.jspecify.annotations.Nullable;

/** What one attempt wants a key to hold. */
public sealed interface Draft {
    /** Leave the key as it is. */
    Draft KEEP = new Keep();

    /** Delete the row. */
    Draft REMOVE = new Remove();

    record Keep() implements Draft {}

    record Remove() implements Draft {}

    /**
     * Store a row.
     *
     * @param row a native row, whose own envelope is replaced
     * @param backfill whether it only renews the row's index entries
     */
    @SuppressWarnings("ArrayRecordComponent") // A carrier that is never compared.
    record Put(byte[] row, @Nullable Long version, Lifetime lifetime, boolean backfill) implements Draft {}
}
