package dev.tsubu.internal.index;

import dev.tsubu.CorruptRowException;
import dev.tsubu.MapperException;
import dev.tsubu.internal.index.EntryChange.State;
import dev.tsubu.internal.row.Envelope;
import dev.tsubu.internal.row.Placeholder;
import dev.tsubu.internal.row.RowKey;
import dev.tsubu.internal.row.Rows;
import dev.tsubu.internal.row.StoredRow;
import dev.tsubu.internal.store.Call;
import dev.tsubu.internal.store.Chunks;
import dev.tsubu.internal.store.Store;
import dev.tsubu.spi.Item;
import dev.tsubu.spi.OrderedSetSupport.Member;
import dev.tsubu.spi.Write;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A writer's part of the index protocol, around its one compare-and-set on the row.
 *
 * <p>Before the commit it takes the new claims and adds the new members; after it, it removes the old ones. So at every
 * moment a row has all of its entries, and a crash leaves only entries that no row holds.
 */
public final class IndexWriter<K, R> {
    private final Rows<K, R> rows;
    private final Store store;
    private final Claims<K, R> claims;
    private final Leftovers<K, R> leftovers;

    IndexWriter(Rows<K, R> rows) {
        this.rows = rows;
        this.store = rows.store();
        this.claims = new Claims<>(rows);
        this.leftovers = new Leftovers<>(rows);
    }

    /**
     * Works out which entries a write adds and replaces. It does no I/O.
     *
     * @param row the new row, or null for a delete
     * @param backfill whether the columns stay as they are and every entry is made anew
     */
    public void plan(
            EntryChange change,
            List<Index> indexes,
            @Nullable StoredRow<K, R> stored,
            RowKey<K> key,
            byte @Nullable [] row,
            boolean backfill) {
        if (indexes.isEmpty()) {
            return;
        }
        Map<String, Long> oldIds =
                stored == null ? Map.of() : stored.envelopeIfReadable().entryIds();
        if (backfill) {
            // No value changes, so the entries of indexes that only another schema declares stay right.
            change.entryIds().putAll(oldIds);
        }
        RowValues values = row == null ? null : RowValues.of(rows, key, row);
        for (Index index : indexes) {
            Entry old = entryOf(stored, index, oldIds.get(index.id()));
            Entry next = values == null ? null : index.entryOf(values, Envelope.random());
            if (old != null && old.isAt(next) && !backfill) {
                change.entryIds().put(index.id(), old.id());
                continue;
            }
            if (next != null) {
                change.added.add(next);
                change.entryIds().put(index.id(), next.id());
            }
            if (old != null) {
                change.replaced.add(old);
            }
        }
    }

    /** Does all that must come before the commits. Only a change that is still open afterwards may commit. */
    public void prepare(List<EntryChange> changes, Call call) {
        reserveAbsentRows(changes, call);
        claims.take(changes, call);
        add(members(entries(changes, State.OPEN, true)), call);
    }

    /** Removes what the attempts have left. After a commit with an unknown outcome, that is nothing. It never throws. */
    public void cleanUp(List<EntryChange> changes, Call call) {
        try {
            List<Entry> replaced = entries(changes, State.COMMITTED, false);
            List<Member> members = new ArrayList<>(members(replaced));
            // A loser keeps its claims: it may have replaced the one that its row's present value depends on.
            members.addAll(members(entries(changes, State.LOST, true)));
            leftovers.remove(members, call);
            claims.release(claimsAmong(replaced), call);
            undoRefused(changes, call);
        } catch (MapperException e) {
            store.events().warn("Old index entries were left behind; sweepIndexes() removes them", e);
        }
    }

    void add(List<Member> members, Call call) {
        for (List<Member> part : Chunks.of(members, Chunks.DRIVER_LIMIT)) {
            store.tell(call, () -> store.sets().addAll(part, call.deadline()));
        }
    }

    private @Nullable Entry entryOf(@Nullable StoredRow<K, R> stored, Index index, @Nullable Long id) {
        try {
            return stored == null || id == null ? null : index.entryOf(RowValues.of(rows, stored), id);
        } catch (CorruptRowException unreadable) {
            // A put or a delete may replace a corrupt row. Its entries are left to a sweep.
            return null;
        }
    }

    // "Absent" cannot be fenced: it would be just as absent afterwards. So a new row starts as a placeholder.
    private void reserveAbsentRows(List<EntryChange> changes, Call call) {
        List<EntryChange> absent = changes.stream()
                .filter(change -> change.base == null && !change.added.isEmpty())
                .toList();
        List<byte[]> values = new ArrayList<>();
        List<Write> puts = new ArrayList<>();
        for (EntryChange change : absent) {
            byte[] value = Placeholder.create();
            values.add(value);
            puts.add(Placeholder.put(change.key, value, store.settings()).ifAbsent());
        }
        List<@Nullable Item> items = store.putAndReadBack(puts, call);
        for (int i = 0; i < absent.size(); i++) {
            Item item = items.get(i);
            if (item != null && Arrays.equals(item.value(), values.get(i))) {
                absent.get(i).base = item;
            } else {
                absent.get(i).block();
            }
        }
    }

    private void undoRefused(List<EntryChange> changes, Call call) {
        List<Write> placeholders = new ArrayList<>();
        for (EntryChange change : changes) {
            Item base = change.base;
            if (change.state == State.REFUSED && base != null && Placeholder.is(base.value())) {
                placeholders.add(Write.delete(change.key.bytes()).ifUnchanged(base));
            }
        }
        store.writeAside(placeholders, call);
        // With a single claim, that is the one that it did not get.
        List<EntryChange> withOthers = changes.stream()
                .filter(change -> claimsAmong(change.added).size() > 1)
                .toList();
        List<Entry> taken = claimsAmong(entries(withOthers, State.REFUSED, true));
        if (!taken.isEmpty()) {
            leftovers.removeClaims(claims.stillHeld(taken, call), call);
        }
    }

    private static List<Entry> entries(List<EntryChange> changes, State state, boolean added) {
        List<Entry> entries = new ArrayList<>();
        for (EntryChange change : changes) {
            if (change.state == state) {
                entries.addAll(added ? change.added : change.replaced);
            }
        }
        return entries;
    }

    static List<Entry> claimsAmong(List<Entry> entries) {
        return entries.stream().filter(entry -> entry.index().isUnique()).toList();
    }

    static List<Member> members(List<Entry> entries) {
        return entries.stream()
                .filter(entry -> !entry.index().isUnique())
                .map(Entry::member)
                .toList();
    }
}
