package dev.tsubu.internal.index;

import dev.tsubu.internal.row.Rows;
import dev.tsubu.internal.row.StoredRow;
import dev.tsubu.internal.store.Call;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks a batch of rows against their indexes, for a rebuild. */
public final class IndexRepair<K, R> {
    private final Rows<K, R> rows;
    private final IndexWriter<K, R> writer;
    private final Claims<K, R> claims;

    public IndexRepair(Rows<K, R> rows, IndexWriter<K, R> writer) {
        this.rows = rows;
        this.writer = writer;
        this.claims = new Claims<>(rows);
    }

    /**
     * Adds again the members that the rows name, in case the store has lost them. That needs no commit: at worst the
     * row has moved on, and the member is a leftover.
     *
     * @return the key text of each row that lacks an entry or a claim, and must be rewritten to get it
     */
    public Set<String> repair(List<StoredRow<K, R>> batch, List<Index> indexes, Call call) {
        Set<String> incomplete = new HashSet<>();
        List<Entry> entries = new ArrayList<>();
        for (StoredRow<K, R> row : batch) {
            Map<String, Long> ids = row.envelope().entryIds();
            RowValues values = RowValues.of(rows, row);
            for (Index index : indexes) {
                Entry entry = row.reading(() -> index.entryOf(values, ids.getOrDefault(index.id(), 0L)));
                if (entry != null && ids.containsKey(index.id())) {
                    entries.add(entry);
                } else if (entry != null) {
                    incomplete.add(row.key().text());
                }
            }
        }
        Map<String, Entry> distinct = new HashMap<>();
        for (Entry claim : IndexWriter.claimsAmong(entries)) {
            if (distinct.putIfAbsent(claim.claimName(), claim) != null) {
                incomplete.add(claim.owner());
            }
        }
        List<Entry> expected = List.copyOf(distinct.values());
        List<Claims.@Nullable Held> held = claims.read(expected, call);
        for (int i = 0; i < expected.size(); i++) {
            Claims.Held claim = held.get(i);
            if (claim == null || !claim.entry().owner().equals(expected.get(i).owner())) {
                incomplete.add(expected.get(i).owner());
            }
        }
        entries.removeIf(entry -> incomplete.contains(entry.owner()));
        writer.add(IndexWriter.members(entries), call);
        return incomplete;
    }
}
