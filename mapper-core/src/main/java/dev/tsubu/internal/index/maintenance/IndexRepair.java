package dev.tsubu.internal.index.maintenance;

import dev.tsubu.CorruptRowException;
import dev.tsubu.LimitExceededException;
import dev.tsubu.MapperException;
import dev.tsubu.internal.index.Claims;
import dev.tsubu.internal.index.CleanMarks;
import dev.tsubu.internal.index.Members;
import dev.tsubu.internal.index.definition.Entry;
import dev.tsubu.internal.index.definition.Index;
import dev.tsubu.internal.index.definition.RowValues;
import dev.tsubu.internal.row.Rows;
import dev.tsubu.internal.row.StoredRow;
import dev.tsubu.internal.store.Call;
import dev.tsubu.internal.store.Store;
import dev.tsubu.spi.Capability;
import dev.tsubu.spi.Commit;
import dev.tsubu.spi.Committed;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Checks a batch of rows against their indexes, for a rebuild. */
final class IndexRepair<K, R> {
    // So many fit in one deadline, however many elements each row has.
    private static final int ENTRIES_AT_ONCE = 4000;

    private final Rows<K, R> rows;
    private final Store store;
    private final CleanMarks marks;

    IndexRepair(Rows<K, R> rows, Store store, CleanMarks marks) {
        this.marks = marks;
        this.rows = rows;
        this.store = store;
    }

    /**
     * Adds again the members that the rows name, in case the store has lost them.
     *
     * @param unreadable is told of each row whose entries cannot be worked out, which is then passed over
     * @return the key text of each row that lacks an entry or a claim, and must be rewritten to get it
     */
    Set<String> repair(
            List<StoredRow<K, R>> batch, List<Index> indexes, Consumer<MapperException> unreadable, Call call) {
        Set<String> incomplete = new HashSet<>();
        List<Entry> entries = new ArrayList<>();
        for (StoredRow<K, R> row : batch) {
            if (entries.size() >= ENTRIES_AT_ONCE) {
                check(batch, entries, indexes, incomplete, call);
                entries.clear();
                call.nextBatch();
            }
            try {
                List<Entry> named = namedEntries(row, indexes);
                if (named == null) {
                    incomplete.add(row.key().text());
                } else {
                    entries.addAll(named);
                }
            } catch (CorruptRowException | LimitExceededException e) {
                unreadable.accept(e);
            }
        }
        check(batch, entries, indexes, incomplete, call);
        return incomplete;
    }

    /** Returns the entries that a row should have, or null if it does not name them all. */
    private @Nullable List<Entry> namedEntries(StoredRow<K, R> row, List<Index> indexes) {
        Map<String, Long> ids = row.envelope().entryIds();
        RowValues values = RowValues.of(rows, row);
        List<Entry> named = new ArrayList<>();
        for (Index index : indexes) {
            List<Entry> wanted = row.reading(() -> index.entriesOf(values, ids.getOrDefault(index.id(), 0L)));
            if (!wanted.isEmpty() && !ids.containsKey(index.id())) {
                return null;
            }
            named.addAll(wanted);
        }
        return named;
    }

    private void check(
            List<StoredRow<K, R>> batch, List<Entry> entries, List<Index> indexes, Set<String> incomplete, Call call) {
        Map<String, Entry> distinct = new HashMap<>();
        for (Entry claim : Entry.claims(entries)) {
            if (distinct.putIfAbsent(claim.claimName(), claim) != null) {
                incomplete.add(claim.owner());
            }
        }
        List<Entry> expected = List.copyOf(distinct.values());
        List<Claims.@Nullable Held> held = new Claims(store).read(expected, call);
        for (int i = 0; i < expected.size(); i++) {
            Claims.Held claim = held.get(i);
            if (claim == null || !claim.entry().owner().equals(expected.get(i).owner())) {
                incomplete.add(expected.get(i).owner());
            }
        }
        entries.removeIf(entry -> incomplete.contains(entry.owner()));
        entries.removeIf(entry -> entry.index().isUnique());
        if (store.features().can(List.of(Capability.HISTORY))) {
            // Such a store keeps every write, also that of a member that it already has.
            entries.removeIf(entry -> Members.contains(store, entry.member(), call));
        }
        List<Entry> left = marks.apply() && store.isAtomic(rows.prefix())
                ? addIfUnchanged(batch, entries, incomplete, call)
                : entries;
        if (!left.isEmpty()) {
            // At worst the row has moved on, and the member is a leftover.
            marks.end(indexes, call);
            store.addMembers(Entry.members(left), call);
        }
    }

    /**
     * Adds members in one step with a check of their row, which leaves no dead one.
     *
     * @param changed gets the rows that have changed since they were read
     * @return the members that the store could not add in this way
     */
    private List<Entry> addIfUnchanged(
            List<StoredRow<K, R>> batch, List<Entry> members, Set<String> changed, Call call) {
        Map<String, List<Entry>> byOwner = members.stream().collect(Collectors.groupingBy(Entry::owner));
        List<String> owners = new ArrayList<>();
        List<Commit> commits = new ArrayList<>();
        for (StoredRow<K, R> row : batch) {
            List<Entry> own = byOwner.get(row.key().text());
            if (own != null) {
                owners.add(row.key().text());
                Commit.Check unchanged = new Commit.Check(row.key().bytes(), row.item());
                commits.add(new Commit(List.of(unchanged), List.of(), Entry.members(own), List.of()));
            }
        }
        List<Committed> results = store.commitAll(commits, call);
        List<Entry> declined = new ArrayList<>();
        for (int i = 0; i < owners.size(); i++) {
            switch (results.get(i).status()) {
                case APPLIED -> {}
                case CONFLICT -> changed.add(owners.get(i));
                case NOT_HERE, NOT_NOW -> declined.addAll(Objects.requireNonNull(byOwner.get(owners.get(i))));
                case FAILED ->
                    throw call.explainSideStep(
                            Objects.requireNonNull(results.get(i).failure()));
            }
        }
        return declined;
    }
}
