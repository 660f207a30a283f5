package dev.tsubu.internal.index;

import dev.tsubu.internal.row.Envelope;
import dev.tsubu.internal.row.RowKey;
import dev.tsubu.internal.row.Rows;
import dev.tsubu.internal.row.StoredRow;
import dev.tsubu.internal.store.Call;
import dev.tsubu.spi.Item;
import dev.tsubu.spi.Write;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One read of the rows that some entries name. The row is the only truth: an entry counts only if its row holds it.
 *
 * <p>Read the entries first, then their owners. A writer reads its row before it adds an entry, so a fence on this read
 * stops whichever writer added one of them and has not committed.
 */
final class Owners<K, R> {
    private final Rows<K, R> rows;
    private final Map<String, Owner<K, R>> owners = new HashMap<>();
    // A query asks twice about each hit: for its place, and whether to prune it.
    private final IdentityHashMap<Entry, Entry> current = new IdentityHashMap<>();

    Owners(Rows<K, R> rows, Collection<Entry> entries, Call call) {
        this.rows = rows;
        List<RowKey<K>> keys =
                entries.stream().map(Entry::owner).distinct().map(rows::keyAt).toList();
        List<@Nullable Item> items = rows.store().getAll(RowKey.bytesOf(keys), call);
        for (int i = 0; i < keys.size(); i++) {
            RowKey<K> key = keys.get(i);
            owners.put(key.text(), new Owner<>(key, items.get(i), rows.found(key, items.get(i))));
        }
    }

    RowKey<K> keyOf(Entry entry) {
        return owner(entry).key();
    }

    @Nullable
    StoredRow<K, R> rowOf(Entry entry) {
        return owner(entry).row();
    }

    /** Returns whether the owner's key holds neither a row nor a placeholder, so that no write to it is under way. */
    boolean isGone(Entry entry) {
        return owner(entry).item() == null;
    }

    /** Returns where the entry's owner belongs in that index now, or null if nowhere. */
    @Nullable
    Entry current(Entry entry) {
        StoredRow<K, R> row = rowOf(entry);
        return row == null
                ? null
                : current.computeIfAbsent(
                        entry, unused -> row.reading(() -> entry.index().entryOf(RowValues.of(rows, row), entry.id())));
    }

    /** Returns whether the owner needs the entry: a claim if it has the value, a member if it also has the id. */
    boolean holds(Entry entry) {
        StoredRow<K, R> row = rowOf(entry);
        return row != null
                && entry.isAt(current(entry))
                && (entry.index().isUnique()
                        || Objects.equals(
                                row.envelope().entryIds().get(entry.index().id()), entry.id()));
    }

    /** Makes every write that is based on this read of the entries' owners fail, and returns the owners it worked for. */
    Set<String> fence(Collection<Entry> entries, Call call) {
        Set<String> fenced = new HashSet<>();
        List<String> names = new ArrayList<>();
        List<Write> writes = new ArrayList<>();
        for (Owner<K, R> owner : entries.stream().map(this::owner).distinct().toList()) {
            Item item = owner.item();
            if (item == null) {
                fenced.add(owner.key().text());
            } else {
                names.add(owner.key().text());
                writes.add(fenceOf(owner).ifUnchanged(item));
            }
        }
        List<Boolean> applied = rows.store().writeAside(writes, call);
        for (int i = 0; i < names.size(); i++) {
            if (applied.get(i)) {
                fenced.add(names.get(i));
            }
        }
        return fenced;
    }

    private Write fenceOf(Owner<K, R> owner) {
        StoredRow<K, R> row = owner.row();
        if (row == null) {
            return Write.delete(owner.key().bytes());
        }
        Envelope old = row.envelopeToRewrite();
        byte[] restamped = new Envelope(old.version(), Envelope.fenceStamp(), old.entryIds()).around(row.bytes());
        return Write.put(owner.key().bytes(), restamped).keepingExpiry();
    }

    private Owner<K, R> owner(Entry entry) {
        return Objects.requireNonNull(owners.get(entry.owner()));
    }

    private record Owner<K, R>(
            RowKey<K> key, @Nullable Item item, @Nullable StoredRow<K, R> row) {}
}
