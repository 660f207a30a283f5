package dev.tsubu.driver.drip.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tsubu.drip.CompactionRule;
import dev.tsubu.drip.Entry;
import dev.tsubu.spi.IndexOwners;
import java.time.Clock;
import org.jspecify.annotations.Nullable;

/** Lets go of this driver's entries that are no part of the present state. */
public record TableRule(Clock clock) implements CompactionRule {
    @Override
    public boolean drops(Candidate candidate) {
        Entry entry = candidate.entry();
        if (hasExpired(entry)) {
            candidate.markExpired();
            return true;
        }
        return (Layout.isOfKey(entry) || Layout.isOfSet(entry))
                && (Layout.isTombstone(entry)
                        || candidate.isSuperseded(entry.tags().get(0)));
    }

    @Override
    public boolean hasExpired(Entry entry) {
        return Layout.isOfKey(entry) && Layout.expiresAt(entry) <= clock.millis();
    }

    @Override
    public @Nullable String ownerOf(Entry entry) {
        byte[] owner = null;
        if (Layout.isOfSet(entry)) {
            String tag = entry.tags().get(0);
            owner = IndexOwners.ofMember(Layout.setName(tag).getBytes(UTF_8), Layout.member(tag));
        } else if (Layout.isOfKey(entry) && entry.tags().get(0).contains("#") && Layout.hasRow(entry)) {
            owner = IndexOwners.ofKey(Layout.key(entry.tags().get(0)), Layout.row(entry));
        }
        return owner == null ? null : Layout.rowTag(owner);
    }
}
