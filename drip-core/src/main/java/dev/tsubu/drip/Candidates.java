package dev.tsubu.drip;

import dev.tsubu.drip.internal.spi.Backend;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Some entries, with all that has to be looked up before a rule can judge them. Looking up changes nothing. */
final class Candidates {
    private final Backend backend;
    private final CompactionRule rule;
    private final Duration timeout;
    private final List<Entry> entries;
    private final Map<String, Long> newestKeys = new HashMap<>();
    /** The owner of each entry that has one, by the entry's key. */
    private final Map<Long, String> owners = new HashMap<>();

    private final Set<String> deadOwners = new HashSet<>();
    /** The keys of the entries that the rule marked as expired when it was asked to drop them. */
    private final Set<Long> marked = new HashSet<>();
    /** The tombstones that the expired among the entries and their owners still need, by first tag. */
    private final Map<String, NewEntry> tombstones = new LinkedHashMap<>();

    /** Looks up entries that were read before this call, as {@link CompactionRule#ownerOf} promises. */
    Candidates(Backend backend, CompactionRule rule, List<Entry> entries, Duration timeout) {
        this.backend = backend;
        this.rule = rule;
        this.timeout = timeout;
        this.entries = entries;
        lookUpNewestKeys();
        for (Entry entry : entries) {
            if (isCurrent(entry)) {
                noteIfExpired(entry);
                String owner = rule.ownerOf(entry);
                if (owner != null) {
                    owners.put(entry.key(), owner);
                }
            }
        }
        lookUpOwners();
    }

    /** Returns whether the rule lets the entry go, or its owner is dead. */
    boolean isDroppable(Entry entry) {
        return rule.drops(new Reached(entry, this)) || deadOwners.contains(owners.get(entry.key()));
    }

    /** Returns whether the entry is droppable, or will be once the tombstones are written. */
    boolean isDead(Entry entry) {
        return isDroppable(entry) || tombstones.containsKey(owners.get(entry.key()));
    }

    /** Returns whether the entry has expired, and no later one tells readers so. */
    boolean lacksTombstone(Entry entry) {
        return isCurrent(entry) && rule.hasExpired(entry);
    }

    /** Returns whether the entry needs a tombstone, which the rule told only when it was asked to drop it. */
    boolean isMarkedExpired(Entry entry) {
        return marked.contains(entry.key()) && isCurrent(entry);
    }

    /** Returns the tombstone of an entry, which is refused if that is no longer the newest with its first tag. */
    static NewEntry tombstoneOf(Entry newest) {
        return new NewEntry(
                new byte[0], newest.tags(), List.of(new Latest(newest.tags().get(0), newest.key())));
    }

    boolean isSuperseded(Entry entry, String tag) {
        return newestKeys.getOrDefault(tag, 0L) > entry.key();
    }

    /** Returns the tombstones for what has expired. Each is refused if its entry is no longer the newest. */
    List<NewEntry> tombstones() {
        return List.copyOf(tombstones.values());
    }

    /** Returns those of the {@link #tombstones()} on which other entries wait. */
    List<NewEntry> tombstonesOfOwners() {
        return owners.values().stream()
                .distinct()
                .filter(tombstones::containsKey)
                .map(tombstones::get)
                .toList();
    }

    /** Takes note of what became of some tombstones. */
    void written(List<NewEntry> written, List<WriteOutcome> outcomes) {
        for (int i = 0; i < written.size(); i++) {
            if (outcomes.get(i).stored()) {
                deadOwners.add(written.get(i).tags().get(0));
            }
        }
        lookUpNewestKeys();
    }

    private boolean isCurrent(Entry entry) {
        return entry.value().length > 0
                && !entry.tags().isEmpty()
                && !isSuperseded(entry, entry.tags().get(0));
    }

    private void noteIfExpired(Entry newest) {
        if (rule.hasExpired(newest)) {
            tombstones.put(newest.tags().get(0), tombstoneOf(newest));
        }
    }

    private void lookUpNewestKeys() {
        List<String> tags = entries.stream()
                .flatMap(entry -> entry.tags().stream())
                .distinct()
                .toList();
        for (List<String> batch : TagBatches.of(tags)) {
            long[] keys = backend.newestKeys(batch, timeout);
            for (int i = 0; i < keys.length; i++) {
                newestKeys.put(batch.get(i), keys[i]);
            }
        }
    }

    private void lookUpOwners() {
        for (List<String> batch : TagBatches.of(List.copyOf(new LinkedHashSet<>(owners.values())))) {
            int done = 0;
            // Page by page, since the owners may be far larger than the entries.
            while (done < batch.size()) {
                for (Entry newest : backend.newestPage(batch.subList(done, batch.size()), timeout)) {
                    noteOwner(batch.get(done++), newest);
                }
            }
        }
    }

    private void noteOwner(String tag, @Nullable Entry newest) {
        if (newest == null || newest.value().length == 0) {
            deadOwners.add(tag);
        } else {
            noteIfExpired(newest);
        }
    }

    private record Reached(Entry entry, Candidates among) implements CompactionRule.Candidate {
        @Override
        public boolean isSuperseded(String tag) {
            if (!entry.tags().contains(tag)) {
                throw new IllegalArgumentException("Entry " + entry.key() + " does not have that tag");
            }
            return among.isSuperseded(entry, tag);
        }

        @Override
        public void markExpired() {
            among.marked.add(entry.key());
        }
    }
}
