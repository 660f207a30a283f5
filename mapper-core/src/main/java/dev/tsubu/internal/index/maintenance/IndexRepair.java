package dev.tsubu.internal.index.maintenance;

import dev.tsubu.internal.index.Claims;
import dev.tsubu.internal.index.definition.Entry;
import dev.tsubu.internal.index.definition.Index;
import dev.tsubu.internal.index.definition.RowValues;
import dev.tsubu.internal.row.Rows;
import dev.tsubu.internal.row.StoredRow;
import dev.tsubu.internal.store.Call;
import dev.tsubu.internal.store.Store;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks a batch of rows against their indexes, for a rebuild. */
final class IndexRepair<K, R> {
    private final Rows<K, R> rows;
    private final Store store;

    IndexRepair(Rows<K, R> rows, Store store) {
        this.rows = rows;
        this.store = store;
    }

    /**
     * Adds again the members that the rows name, in case the store has lost them. That needs no commit: at worst the
     * row has moved on, and the member is a leftover.
     *
     * @return the key text of each row that lacks an entry or a claim, and must be rewritten to get it
     */
    Set<String> repair(List<StoredRow<K, R>> batch, List<Index> indexes, Call call) {
        Set<String> incomplete = new HashSet<>();
        List<Entry> entries = new ArrayList<>();
        for (StoredRow<K, R> row : batch) {
            Map<String, Long> ids = row.envelope().entryIds();
            RowValues values = RowValues.of(rows, row);
            for (Index index : indexes) {
                List<Entry> wanted = row.reading(() -> index.entriesOf(values, ids.getOrDefault(index.id(), 0L)));
                if (ids.containsKey(index.id())) {
                    entries.addAll(wanted);
                } else if (!wanted.isEmpty()) {
                    incomplete.add(row.key().text());
                }
            }
        }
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
        store.addMembers(Entry.members(entries), call);
        return incomplete;
    }
}
