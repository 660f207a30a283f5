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
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The value of the key {@code model#meta}.
 *
 * @param states the table's indexes by id
 * @param dropped the ids that were taken out of use and have not been ready since. It tells an index that someone
 *     dropped from one that the store has lost
 * @param clean the {@link CleanMarks} of the indexes that hold no dead entry
 * @param cleaning the marks of those that someone is making so
 */
record IndexList(
        Map<String, IndexState> states, Set<String> dropped, Map<String, Long> clean, Map<String, Long> cleaning) {
    static final IndexList EMPTY = new IndexList(Map.of(), Set.of(), Map.of(), Map.of());

    private static final long FORMAT = 1;
    private static final StoredKey FORMAT_KEY = new StoredKey.Name("format");
    private static final StoredKey INDEXES_KEY = new StoredKey.Name("indexes");
    private static final StoredKey DROPPED_KEY = new StoredKey.Name("dropped");
    private static final StoredKey CLEAN_KEY = new StoredKey.Name("clean");
    private static final StoredKey CLEANING_KEY = new StoredKey.Name("cleaning");

    IndexList {
        states = Collections.unmodifiableMap(new TreeMap<>(states));
        dropped = Collections.unmodifiableSet(new TreeSet<>(dropped));
        clean = Collections.unmodifiableMap(new TreeMap<>(clean));
        cleaning = Collections.unmodifiableMap(new TreeMap<>(cleaning));
    }

    boolean isReady(String id) {
        return states.get(id) == IndexState.READY;
    }

    /** Returns the list that follows this one when its states are edited. */
    IndexList with(Consumer<Map<String, IndexState>> edit) {
        Map<String, IndexState> newStates = new TreeMap<>(states);
        edit.accept(newStates);
        if (newStates.equals(states)) {
            return this;
        }
        Set<String> newDropped = new TreeSet<>(dropped);
        states.forEach((id, state) -> {
            IndexState next = newStates.get(id);
            if (next != state && state != IndexState.BUILDING) {
                newDropped.add(id);
            }
        });
        newDropped.removeIf(id -> newStates.get(id) == IndexState.READY);
        // An index that stops being ready lets in writers that it kept out, and they may know no marks.
        boolean marksHold =
                states.keySet().stream().filter(this::isReady).allMatch(id -> newStates.get(id) == IndexState.READY);
        return new IndexList(newStates, newDropped, marksHold ? clean : Map.of(), marksHold ? cleaning : Map.of());
    }

    boolean marksAny(List<String> ids) {
        return ids.stream().anyMatch(id -> clean.containsKey(id) || cleaning.containsKey(id));
    }

    IndexList unmarked(List<String> ids) {
        return new IndexList(states, dropped, without(clean, ids), without(cleaning, ids));
    }

    IndexList beingCleaned(List<String> ids, long mark) {
        return new IndexList(states, dropped, clean, marked(cleaning, ids, mark));
    }

    IndexList cleaned(List<String> ids, long mark) {
        return new IndexList(states, dropped, marked(clean, ids, mark), without(cleaning, ids));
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
        putMarks(meta, CLEAN_KEY, clean);
        putMarks(meta, CLEANING_KEY, cleaning);
        return meta.toBytes();
    }

    static IndexList decode(@Nullable Item item, Call call) {
        if (item == null) {
            return EMPTY;
        }
        try {
            RawMap meta = RawMap.parse(item.value());
            RawValue indexes = meta.get(INDEXES_KEY);
            if (indexes == null || !RawValue.of(FORMAT).equals(meta.get(FORMAT_KEY))) {
                throw new SchemaMismatchException(
                        call.message("its #meta key has a format that only a newer Tsubu knows. No row was changed"));
            }
            RawValue dropped = meta.get(DROPPED_KEY);
            return new IndexList(
                    readStates(indexes.reader()),
                    dropped == null ? Set.of() : readIds(dropped.reader()),
                    readMarks(meta.get(CLEAN_KEY)),
                    readMarks(meta.get(CLEANING_KEY)));
        } catch (CorruptRowException e) {
            throw new CorruptRowException(
                    call.message("its #meta key is damaged. Delete that key, then call rebuildIndexes()"), null, e);
        }
    }

    private static Map<String, Long> marked(Map<String, Long> marks, List<String> ids, long mark) {
        Map<String, Long> more = new TreeMap<>(marks);
        ids.forEach(id -> more.put(id, mark));
        return more;
    }

    private static Map<String, Long> without(Map<String, Long> marks, List<String> ids) {
        Map<String, Long> fewer = new TreeMap<>(marks);
        ids.forEach(fewer::remove);
        return fewer;
    }

    private static void putMarks(RawMap meta, StoredKey key, Map<String, Long> marks) {
        if (!marks.isEmpty()) {
            meta.put(key, RawValue.written(out -> {
                out.writeMapHeader(marks.size());
                marks.forEach((id, mark) -> {
                    out.writeString(id);
                    out.writeLong(mark);
                });
            }));
        }
    }

    private static Map<String, Long> readMarks(@Nullable RawValue value) {
        Map<String, Long> marks = new TreeMap<>();
        if (value != null) {
            RowReader in = value.reader();
            for (int left = in.readMapHeader(); left > 0; left--) {
                marks.put(in.readString(), in.readLong());
            }
        }
        return marks;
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
