package dev.tsubu.internal.index;

import dev.tsubu.CorruptRowException;
import dev.tsubu.internal.index.definition.Entry;
import dev.tsubu.internal.row.Rows;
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
        List<Entry> dead =
                entries.stream().filter(entry -> isDead(entry, owners)).toList();
        Set<String> fenced = owners.fence(dead, call);
        return dead.stream().filter(entry -> fenced.contains(entry.owner())).toList();
    }

    private boolean isDead(Entry entry, Owners<K, R> owners) {
        try {
            return !owners.holds(entry);
        } catch (CorruptRowException e) {
            store.events().warn("An index entry was left alone, because its row is corrupt", e);
            return false;
        }
    }
}
