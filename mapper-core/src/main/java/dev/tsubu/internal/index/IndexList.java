package dev.tsubu.internal.index;

import dev.tsubu.CorruptRowException;
import dev.tsubu.SchemaMismatchException;
import dev.tsubu.internal.msgpack.RawMap;
import dev.tsubu.internal.msgpack.RawValue;
import dev.tsubu.internal.schema.StoredKey;
import dev.tsubu.internal.store.Call;
import dev.tsubu.spi.Item;
import dev.tsubu.spi.RowReader;
import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The value of the key {@code model#meta}.
 *
 * @param states the table's indexes by id
 * @param dropped the ids that were taken out of use and have not been ready since. It tells an index that someone
 *     dropped from one that the store has lost
 */
record IndexList(Map<String, IndexState> states, Set<String> dropped) {
    private static final long FORMAT = 1;
    private static final StoredKey FORMAT_KEY = new StoredKey.Name("format");
    private static final StoredKey INDEXES_KEY = new StoredKey.Name("indexes");
    private static final StoredKey DROPPED_KEY = new StoredKey.Name("dropped");

    IndexList {
        states = Collections.unmodifiableMap(new TreeMap<>(states));
        dropped = Collections.unmodifiableSet(new TreeSet<>(dropped));
    }

    /** Returns the list that follows this one. */
    IndexList with(Map<String, IndexState> newStates) {
        Set<String> newDropped = new TreeSet<>(dropped);
        states.forEach((id, state) -> {
            IndexState next = newStates.get(id);
            if (next != state && state != IndexState.BUILDING) {
                newDropped.add(id);
            }
        });
        newDropped.removeIf(id -> newStates.get(id) == IndexState.READY);
        return new IndexList(newStates, newDropped);
    }

    /** Returns whether an index that was once ready can only have come to its present state by a loss of the list. */
    boolean hasLost(String id) {
        IndexState state = states.get(id);
        return (state == null || state == IndexState.BUILDING) && !dropped.contains(id);
    }

    byte[] encode() {
        RawMap meta = new RawMap();
        meta.put(FORMAT_KEY, RawValue.of(FORMAT));
        meta.put(INDEXES_KEY, RawValue.written(out -> {
            out.writeMapHeader(states.size());
            states.forEach((id, state) -> {
                out.writeString(id);
                out.writeString(state.name().toLowerCase(Locale.ROOT));
            });
        }));
        if (!dropped.isEmpty()) {
            meta.put(DROPPED_KEY, RawValue.written(out -> {
                out.writeArrayHeader(dropped.size());
                dropped.forEach(out::writeString);
            }));
        }
        return meta.toBytes();
    }

    static IndexList decode(@Nullable Item item, Call call) {
        if (item == null) {
            return new IndexList(Map.of(), Set.of());
        }
        try {
            RawMap meta = RawMap.parse(item.value());
            RawValue indexes = meta.get(INDEXES_KEY);
            if (indexes == null || !RawValue.of(FORMAT).equals(meta.get(FORMAT_KEY))) {
                throw new SchemaMismatchException(
                        call.message("its #meta key has a format that only a newer Tsubu knows. No row was changed"));
            }
            RawValue dropped = meta.get(DROPPED_KEY);
            return new IndexList(readStates(indexes.reader()), dropped == null ? Set.of() : readIds(dropped.reader()));
        } catch (CorruptRowException e) {
            throw new CorruptRowException(
                    call.message("its #meta key is damaged. Delete that key, then call rebuildIndexes()"), null, e);
        }
    }

    private static Map<String, IndexState> readStates(RowReader in) {
        Map<String, IndexState> states = new TreeMap<>();
        for (int left = in.readMapHeader(); left > 0; left--) {
            states.put(
                    in.readString(),
                    in.readText(name -> IndexState.valueOf(name.toUpperCase(Locale.ROOT)), "index state"));
        }
        return states;
    }

    private static Set<String> readIds(RowReader in) {
        Set<String> ids = new TreeSet<>();
        for (int left = in.readArrayHeader(); left > 0; left--) {
            ids.add(in.readString());
        }
        return ids;
    }
}
