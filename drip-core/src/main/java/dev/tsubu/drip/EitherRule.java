package dev.tsubu.drip;

import org.jspecify.annotations.Nullable;

/** The rule that lets go of what one of two does. */
record EitherRule(CompactionRule first, CompactionRule second) implements CompactionRule {
    @Override
    public boolean drops(Candidate candidate) {
        return first.drops(candidate) || second.drops(candidate);
    }

    @Override
    public boolean hasExpired(Entry entry) {
        return first.hasExpired(entry) || second.hasExpired(entry);
    }

    @Override
    public @Nullable String ownerOf(Entry entry) {
        String owner = first.ownerOf(entry);
        return owner == null ? second.ownerOf(entry) : owner;
    }
}
