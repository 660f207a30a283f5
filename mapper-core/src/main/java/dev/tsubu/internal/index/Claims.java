package dev.tsubu.internal.index;

import dev.tsubu.internal.index.definition.Entry;
import dev.tsubu.internal.index.definition.Index;
import dev.tsubu.internal.store.Call;
import dev.tsubu.internal.store.Store;
import dev.tsubu.spi.Item;
import dev.tsubu.spi.Write;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads and gives up the claims on unique values. */
public final class Claims {

    private final Store store;

    public Claims(Store store) {
        this.store = store;
    }

    /** Reads the claims on the values of these entries, in order; null where there is none. */
    public List<@Nullable Held> read(List<Entry> entries, Call call) {
        List<byte[]> keys = new ArrayList<>();
        Map<String, Integer> places = new HashMap<>();
        for (Entry entry : entries) {
            if (places.putIfAbsent(entry.claimName(), keys.size()) == null) {
                keys.add(entry.key());
            }
        }
        List<@Nullable Item> items = store.getAll(keys, call);
        List<@Nullable Held> held = new ArrayList<>();
        for (Entry entry : entries) {
            Item item = items.get(Objects.requireNonNull(places.get(entry.claimName())));
            held.add(item == null ? null : Held.of(entry.index(), entry.value(), item));
        }
        return held;
    }

    /** Returns those of the claims that are still exactly as they were written. */
    public List<Held> stillHeld(List<Entry> entries, Call call) {
        List<@Nullable Held> found = read(entries, call);
        List<Held> mine = new ArrayList<>();
        for (int i = 0; i < entries.size(); i++) {
            Held held = found.get(i);
            if (held != null && held.entry().id() == entries.get(i).id()) {
                mine.add(held);
            }
        }
        return mine;
    }

    /** Removes the claims that committed rows have given up, unless someone has taken them since. */
    public void release(List<Entry> entries, Call call) {
        List<Write> deletes = new ArrayList<>();
        List<Entry> unread = new ArrayList<>();
        for (Entry entry : entries) {
            Item item = store.itemOf(entry.claim());
            if (item == null) {
                unread.add(entry);
            } else {
                deletes.add(new Held(entry, item).delete());
            }
        }
        stillHeld(unread, call).forEach(held -> deletes.add(held.delete()));
        store.writeAside(deletes, call);
    }

    /** A claim as one read found it. */
    public record Held(Entry entry, Item item) {
        public static Held of(Index index, String value, Item item) {
            return new Held(Entry.ofClaim(index, value, item.value()), item);
        }

        public Write delete() {
            return Write.delete(entry.key()).ifUnchanged(item);
        }
    }
}
