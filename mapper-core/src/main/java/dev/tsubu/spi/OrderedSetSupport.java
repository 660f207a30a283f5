package dev.tsubu.spi;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The part of a {@link Driver} that declares {@link Capability#ORDERED_SETS}: named sets of byte strings, sorted as
 * unsigned bytes.
 *
 * <p>A set's name follows the rules of a key, and is never also a key. A member is 1 to 10,000 bytes of any value. A
 * set exists only while it has members.
 */
public interface OrderedSetSupport {
    /** Adds up to 1,000 members in a pipeline. After a failure any of them may have been added. */
    void addAll(List<Member> members, Deadline deadline);

    /** Removes up to 1,000 members in a pipeline. After a failure any of them may have been removed. */
    void removeAll(List<Member> members, Deadline deadline);

    /**
     * Returns up to {@code limit} members from the low end of a range, or in descending order from its high end.
     * Fewer than {@code limit} means that the range has no more. The cost does not grow with the size of the set.
     *
     * @param from the inclusive lower bound; empty for none
     * @param toExclusive the upper bound, or null for none
     */
    List<byte[]> range(
            byte[] set, byte[] from, byte @Nullable [] toExclusive, boolean descending, int limit, Deadline deadline);

    /**
     * Does {@link #range} for each of up to 1,000 spans, in a pipeline. The default returns null, and the mapper then asks
     * for one span at a time, each with a deadline of its own.
     *
     * @return null if the store cannot do this
     */
    default @Nullable List<List<byte[]>> rangeAll(List<Span> spans, int limit, Deadline deadline) {
        return null;
    }

    /**
     * Adds up the numbers of members in up to 1,000 spans, in a pipeline and without sending the members. The default
     * returns null, and the mapper then goes through the members.
     *
     * @return null if the store cannot do this
     */
    default @Nullable Long countAll(List<Span> spans, Deadline deadline) {
        return null;
    }

    /**
     * Counts the members of a span and finds its nth, both at one moment and without sending the others. The default
     * returns null, and the mapper then goes through the members.
     *
     * @param n at least 1, for the first member in the span's direction
     * @param key a key to read at that moment or after it, or null
     * @return null if the store cannot do this
     */
    default @Nullable Tally tally(Span span, long n, byte @Nullable [] key, Deadline deadline) {
        return null;
    }

    /** Walks the names of the sets that start with {@code prefix}, with the promise of {@link ScanSupport#scan}. */
    Batches<byte[]> scanSets(byte[] prefix);

    /** Returns the reason why the store, as it is configured, may drop keys that have no expiry, if it tells. */
    Optional<String> evictionRisk(Deadline deadline);

    /**
     * Returns whether the user has told the driver to report no {@link #evictionRisk}. Any row may then vanish and leave its
     * members behind. It does no I/O.
     */
    default boolean acceptsEviction() {
        return false;
    }

    /** A range of one set and a direction, as {@link #range} takes them. */
    @SuppressWarnings("ArrayRecordComponent") // A carrier that is never compared.
    record Span(byte[] set, byte[] from, byte @Nullable [] toExclusive, boolean descending) {}

    /**
     * The answer of {@link #tally}.
     *
     * @param count how many members the whole span has
     * @param nth the nth of them, or null if there are fewer
     * @param item what the key holds; null if it is absent, or none was given
     */
    @SuppressWarnings("ArrayRecordComponent") // A carrier that is never compared.
    record Tally(
            long count, byte @Nullable [] nth, @Nullable Item item) {}

    /**
     * One member of one set.
     *
     * @param set the set's name
     * @param bytes the member
     */
    @SuppressWarnings("ArrayRecordComponent") // A carrier that is never compared.
    record Member(byte[] set, byte[] bytes) {}
}
