package dev.tsubu.drip;

import org.jspecify.annotations.Nullable;

/**
 * Decides which entries {@link Drip#compact} may drop. It is asked about each entry once, oldest first, on the
 * caller's thread.
 *
 * <p>Whatever the rule says, the newest entry of a tag stays while an older one of that tag does, so compaction never
 * brings an old value back. A rule that serves one user of a shared Drip should let go only of that user's entries.
 */
@FunctionalInterface
public interface CompactionRule {
    /** Returns whether the entry may be dropped. */
    boolean drops(Candidate candidate);

    /**
     * Returns whether an entry, the newest with its first tag, has run out with no later entry to say so. Compaction then
     * appends a tombstone with the same tags before it drops the entry, so that readers learn of its end. If the store
     * is too full for that, or the tombstone would be dropped at once, it may move the horizon past all readers instead.
     */
    default boolean hasExpired(Entry entry) {
        return false;
    }

    /**
     * Returns the tag without which an entry has no meaning, as an index entry has none without its row; or null. The
     * entry is dropped if, at some moment after it was written, that tag has no entry, or a tombstone as its newest.
     */
    default @Nullable String ownerOf(Entry entry) {
        return null;
    }

    /** Returns the rule that lets go of every entry. */
    static CompactionRule everything() {
        return candidate -> true;
    }

    /** Returns the rule that lets go of entries that have tags, and a newer entry under each of them. */
    static CompactionRule superseded() {
        return candidate -> !candidate.entry().tags().isEmpty()
                && candidate.entry().tags().stream().allMatch(candidate::isSuperseded);
    }

    /** Returns the rule that lets go of what this one or {@code other} does. */
    default CompactionRule or(CompactionRule other) {
        return new EitherRule(this, other);
    }

    /** An entry that compaction has reached. */
    interface Candidate {
        /** Returns the entry. */
        Entry entry();

        /**
         * Returns whether a newer entry has this tag. It does no I/O.
         *
         * @throws IllegalArgumentException if the entry does not have the tag
         */
        boolean isSuperseded(String tag);

        /**
         * Says that the entry {@linkplain CompactionRule#hasExpired has expired}, so that it gets its tombstone if it is
         * dropped. A rule calls this in {@link CompactionRule#drops}, since a lambda around it hides its other methods.
         */
        default void markExpired() {}
    }
}
