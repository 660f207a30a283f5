package dev.tsubu.internal.index;

import dev.tsubu.ConflictException;
import dev.tsubu.CorruptRowException;
import dev.tsubu.SchemaMismatchException;
import dev.tsubu.internal.msgpack.RawMap;
import dev.tsubu.internal.msgpack.RawValue;
import dev.tsubu.internal.row.Rows;
import dev.tsubu.internal.schema.StoredKey;
import dev.tsubu.internal.store.Backoff;
import dev.tsubu.internal.store.Call;
import dev.tsubu.internal.store.Store;
import dev.tsubu.spi.Item;
import dev.tsubu.spi.RowReader;
import dev.tsubu.spi.Write;
import java.time.Duration;
import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The key {@code model#meta}, which lists a table's indexes by id, and this mapper's recent copy of it. */
public final class MetaCache {
    private static final Duration LIFE = Duration.ofSeconds(5);
    // A second more, for the writes that are on their way when a copy runs out.
    private static final Duration WAIT = LIFE.plusSeconds(1);
    private static final long FORMAT = 1;
    private static final StoredKey FORMAT_KEY = new StoredKey.Name("format");
    private static final StoredKey INDEXES_KEY = new StoredKey.Name("indexes");

    private final Store store;
    private final byte[] key;
    private final AtomicReference<@Nullable Copy> latest = new AtomicReference<>();

    public MetaCache(Rows<?, ?> rows, Store store) {
        this.store = store;
        this.key = rows.ownKey("meta");
    }

    /** Returns a copy that is at most 5 seconds old. */
    Map<String, IndexState> recent(Call call) {
        Copy copy = latest.get();
        return copy == null || isOlder(copy.taken(), LIFE) ? fresh(call) : copy.states();
    }

    public Map<String, IndexState> fresh(Call call) {
        Moment now = now();
        return keep(now, decode(store.get(key, call), call));
    }

    /** Changes the list atomically, and returns the new one. */
    public Map<String, IndexState> change(Call call, Consumer<Map<String, IndexState>> edit) {
        Backoff backoff = store.backoff(call);
        do {
            Moment now = now();
            Item item = store.get(key, call);
            Map<String, IndexState> before = decode(item, call);
            Map<String, IndexState> after = new TreeMap<>(before);
            edit.accept(after);
            Write put = Write.put(key, encode(after));
            if (after.equals(before) || store.writeAside(item == null ? put.ifAbsent() : put.ifUnchanged(item), call)) {
                return keep(now, after);
            }
        } while (backoff.pause());
        throw new ConflictException(call.message("others kept changing its list of indexes. No row was changed"));
    }

    /** Waits until no process still goes by a copy that it took before now. */
    public void awaitOthers(Call call) {
        for (Moment start = now(); !isOlder(start, WAIT); ) {
            LockSupport.parkNanos(Duration.ofMillis(10).toNanos());
            if (Thread.currentThread().isInterrupted()) {
                throw call.interrupted();
            }
        }
        call.nextBatch();
    }

    private Map<String, IndexState> keep(Moment taken, Map<String, IndexState> states) {
        Copy copy = new Copy(taken, Collections.unmodifiableMap(states));
        latest.updateAndGet(old -> old != null && old.taken().nanos() - taken.nanos() > 0 ? old : copy);
        return copy.states();
    }

    private Moment now() {
        return new Moment(System.nanoTime(), store.settings().clock().millis());
    }

    // By either clock: the user's may stand still in a test, and the other does not count while a machine sleeps.
    private boolean isOlder(Moment then, Duration age) {
        return System.nanoTime() - then.nanos() >= age.toNanos()
                || store.settings().clock().millis() - then.millis() >= age.toMillis();
    }

    private static byte[] encode(Map<String, IndexState> states) {
        RawMap meta = new RawMap();
        meta.put(FORMAT_KEY, RawValue.of(FORMAT));
        meta.put(INDEXES_KEY, RawValue.written(out -> {
            out.writeMapHeader(states.size());
            states.forEach((id, state) -> {
                out.writeString(id);
                out.writeString(state.name().toLowerCase(Locale.ROOT));
            });
        }));
        return meta.toBytes();
    }

    private static Map<String, IndexState> decode(@Nullable Item item, Call call) {
        Map<String, IndexState> states = new TreeMap<>();
        if (item == null) {
            return states;
        }
        try {
            RawMap meta = RawMap.parse(item.value());
            RawValue indexes = meta.get(INDEXES_KEY);
            if (indexes == null || !RawValue.of(FORMAT).equals(meta.get(FORMAT_KEY))) {
                throw new SchemaMismatchException(
                        call.message("its #meta key has a format that only a newer Tsubu knows. No row was changed"));
            }
            RowReader in = indexes.reader();
            for (int left = in.readMapHeader(); left > 0; left--) {
                states.put(
                        in.readString(),
                        in.readText(name -> IndexState.valueOf(name.toUpperCase(Locale.ROOT)), "index state"));
            }
            return states;
        } catch (CorruptRowException e) {
            throw new CorruptRowException(
                    call.message("its #meta key is damaged. Delete that key, then call rebuildIndexes()"), null, e);
        }
    }

    private record Moment(long nanos, long millis) {}

    private record Copy(Moment taken, Map<String, IndexState> states) {}
}
