package dev.tsubu.internal.index;

import dev.tsubu.CorruptRowException;
import dev.tsubu.SchemaMismatchException;
import dev.tsubu.internal.index.definition.Entry;
import dev.tsubu.internal.row.Rows;
import dev.tsubu.internal.row.StoredRow;
import dev.tsubu.internal.store.Call;
import dev.tsubu.internal.store.Store;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** Removes the claims and members that their rows do not hold, each after a fence on its row. */
public final class Leftovers<K, R> {
    private final Rows<K, R> rows;
    private final Store store;

    public Leftovers(Rows<K, R> rows, Store store) {
        this.rows = rows;
        this.store = store;
    }

    /** Returns how many of the claims it removed. */
    public int removeClaims(List<Claims.Held> claims, Call call) {
        List<Entry> entries = claims.stream().map(Claims.Held::entry).toList();
        // Entries are equal only to themselves, because of their array.
        Set<Entry> dead = Set.copyOf(fenceDead(entries, new Owners<>(rows, store, entries, call), call));
        List<Boolean> removed = store.writeAside(
                claims.stream()
                        .filter(claim -> dead.contains(claim.entry()))
                        .map(Claims.Held::delete)
                        .toList(),
                call);
        return Collections.frequency(removed, true);
    }

    /** Returns how many of the members it removed; {@code owners} was read after them. */
    public int removeMembers(List<Entry> members, Owners<K, R> owners, Call call) {
        List<Entry> dead = fenceDead(members, owners, call);
        store.removeMembers(Entry.members(dead), call);
        return dead.size();
    }

    private List<Entry> fenceDead(List<Entry> entries, Owners<K, R> owners, Call call) {
        List<Entry> dead = entries.stream()
                .filter(entry -> judge(entry, owners) == Verdict.DEAD)
                .toList();
        Set<String> fenced = owners.fence(dead, call);
        return dead.stream().filter(entry -> fenced.contains(entry.owner())).toList();
    }

    /** Returns what the entry's row says of it, and warns of a row that cannot be read or fenced. */
    public Verdict judge(Entry entry, Owners<K, R> owners) {
        try {
            if (owners.holds(entry)) {
                return Verdict.HELD;
            }
            StoredRow<K, R> row = owners.rowOf(entry);
            if (row != null) {
                row.envelopeToRewrite();
            }
            return Verdict.DEAD;
        } catch (CorruptRowException e) {
            store.events().warn("An index entry was left alone, because its row is corrupt", e);
        } catch (SchemaMismatchException e) {
            store.events().warn("An index entry was left alone, because a newer Tsubu wrote its row", e);
        }
        return Verdict.UNREADABLE;
    }

    /** What a row says of an entry that names it. */
    public enum Verdict {
        HELD,
        /** The row is absent, or does not hold it. A write that is under way may be about to change that. */
        DEAD,
        UNREADABLE
    }
}
