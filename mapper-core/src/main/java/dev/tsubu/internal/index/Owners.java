package dev.tsubu.internal.index;

import dev.tsubu.internal.index.definition.Entry;
import dev.tsubu.internal.index.definition.Index;
import dev.tsubu.internal.index.definition.RowValues;
import dev.tsubu.internal.row.Envelope;
import dev.tsubu.internal.row.RowKey;
import dev.tsubu.internal.row.Rows;
import dev.tsubu.internal.row.StoredRow;
import dev.tsubu.internal.store.Call;
import dev.tsubu.internal.store.Store;
import dev.tsubu.spi.Commit.Check;
import dev.tsubu.spi.Item;
import dev.tsubu.spi.Write;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One read of the rows that some entries name. The row is the only truth: an entry counts only if its row holds it.
 *
 * <p>Read the entries first, then their owners. A writer reads its row before it adds an entry, so a fence on this read
 * stops whichever writer added one of them and has not committed.
 */
public final class Owners<K, R> {
    private final Rows<K, R> rows;
    private final Store store;
    private final Map<String, Owner<K, R>> owners = new HashMap<>();
    // A sweep asks about each of a row's elements, so a row's entries are worked out once. Only the values
    // that are asked about are kept, as a finder wants one of a row's thousand.
    private final Set<String> asked = new HashSet<>();
    private final Map<InIndex, Map<String, Entry>> entriesByValue = new HashMap<>();

    public Owners(Rows<K, R> rows, Store store, Collection<Entry> entries, Call call) {
        this.rows = rows;
        this.store = store;
        entries.forEach(entry -> asked.add(entry.value()));
        List<RowKey<K>> keys =
                entries.stream().map(Entry::owner).distinct().map(rows::keyAt).toList();
        List<@Nullable Item> items = store.getAll(RowKey.bytesOf(keys), call);
        for (int i = 0; i < keys.size(); i++) {
            RowKey<K> key = keys.get(i);
            owners.put(key.text(), new Owner<>(key, items.get(i), rows.found(key, items.get(i))));
        }
    }

    public RowKey<K> keyOf(Entry entry) {
        return owner(entry).key();
    }

    public @Nullable StoredRow<K, R> rowOf(Entry entry) {
        return owner(entry).row();
    }

    /** Returns whether the owner's key holds neither a row nor a placeholder, so that no write to it is under way. */
    public boolean isGone(Entry entry) {
        return owner(entry).item() == null;
    }

    /** Returns the entry, if any, that the entry's owner should now have for that value. Its id means nothing. */
    public List<Entry> current(Entry entry) {
        StoredRow<K, R> row = rowOf(entry);
        if (row == null) {
            return List.of();
        }
        if (asked.add(entry.value())) {
            entriesByValue.clear();
        }
        Entry now = entriesByValue
                .computeIfAbsent(
                        new InIndex(entry.owner(), entry.index()),
                        unused -> row.reading(() -> entry.index().entriesOf(RowValues.of(rows, row), 0)).stream()
                                .filter(held -> asked.contains(held.value()))
                                .collect(Collectors.toMap(Entry::value, Function.identity())))
                .get(entry.value());
        return now == null ? List.of() : List.of(now);
    }

    /** Returns whether the owner needs the entry: a claim if it has the value, a member if it also has the id. */
    public boolean holds(Entry entry) {
        StoredRow<K, R> row = rowOf(entry);
        return row != null
                && current(entry).stream().anyMatch(now -> now.place().equals(entry.place()))
                && (entry.index().isUnique()
                        || Objects.equals(
                                row.envelope().entryIds().get(entry.index().id()), entry.id()));
    }

    /** Makes every write that is based on this read of the entries' owners fail, and returns the owners it worked for. */
    public Set<String> fence(Collection<Entry> entries, Call call) {
        Set<String> fenced = new HashSet<>();
        List<String> names = new ArrayList<>();
        List<Write> writes = new ArrayList<>();
        for (Owner<K, R> owner : entries.stream().map(this::owner).distinct().toList()) {
            Item item = owner.item();
            if (item == null) {
                fenced.add(owner.key().text());
            } else {
                names.add(owner.key().text());
                writes.add(fenceOf(owner, item));
            }
        }
        List<Boolean> applied = store.writeAside(writes, call);
        for (int i = 0; i < names.size(); i++) {
            if (applied.get(i)) {
                fenced.add(names.get(i));
            }
        }
        return fenced;
    }

    /** Returns the condition that the entry's owner is still as this read found it. */
    public Check readOf(Entry entry) {
        return new Check(keyOf(entry).bytes(), owner(entry).item());
    }

    /** Returns the write that fences an owner that is not {@linkplain #isGone gone}. */
    public Write fenceOf(Entry entry) {
        return fenceOf(owner(entry), Objects.requireNonNull(owner(entry).item()));
    }

    private Write fenceOf(Owner<K, R> owner, Item read) {
        StoredRow<K, R> row = owner.row();
        if (row == null) {
            return Write.delete(owner.key().bytes()).ifUnchanged(read);
        }
        Envelope old = row.envelopeToRewrite();
        byte[] restamped = new Envelope(old.version(), Envelope.fenceStamp(), old.entryIds()).around(row.bytes());
        return Write.put(owner.key().bytes(), restamped).keepingExpiry().ifUnchanged(read);
    }

    private Owner<K, R> owner(Entry entry) {
        return Objects.requireNonNull(owners.get(entry.owner()));
    }

    private record InIndex(String owner, Index index) {}

    private record Owner<K, R>(
            RowKey<K> key, @Nullable Item item, @Nullable StoredRow<K, R> row) {}
}
