package dev.tsubu.annotations;

/**
 * Translates between a column's Java type and the type that is stored. See {@link Convert}.
 *
 * <p>One instance serves all threads. Null is stored as nil without a call, so neither method takes or returns it.
 *
 * @param <A> the column's Java type
 * @param <B> the stored type, which may be any type that a column can have
 */
public interface Converter<A, B> {
    /** Returns what to store for {@code value}. */
    B toStored(A value);

    /** Reverses {@link #toStored}. What it throws reaches the caller as the cause of a {@code CorruptRowException}. */
    A fromStored(B stored);
}
