package dev.tsubu.internal.watch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tsubu.Table;
import dev.tsubu.internal.row.RowKey;
import dev.tsubu.internal.row.Rows;
import dev.tsubu.internal.row.StoredRow;
import dev.tsubu.internal.store.Call;
import dev.tsubu.internal.store.Chunks;
import dev.tsubu.internal.store.Store;
import dev.tsubu.internal.table.TableAccess;
import dev.tsubu.internal.table.TableParts;
import dev.tsubu.spi.WatchSupport;
import dev.tsubu.spi.WatchSupport.Lease;
import dev.tsubu.spi.WatchSupport.Watch;
import dev.tsubu.spi.WatchSupport.Watched;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * A table as a near cache sees it: reads that come with leases, and the changes that its own mapper or the store tells
 * of. A key is known by its text, which is the same for all keys that name one row. Thread-safe.
 */
public final class WatchedTable<K, R> implements AutoCloseable {
    /** Hears of changes, on any thread. */
    public interface Listener {
        void changed(String keyText);

        void allChanged();
    }

    /**
     * What a read found under one key.
     *
     * @param row null if there is none
     * @param bytes the row in the native format, for {@link #decode}
     * @param lease null if the result may not be used again
     */
    @SuppressWarnings("ArrayRecordComponent") // A carrier that is never compared.
    public record Found<R>(
            @Nullable R row,
            byte @Nullable [] bytes,
            @Nullable Lease lease) {}

    private final Rows<K, R> rows;
    private final Store store;
    private final Watch watch;
    private final Runnable leaveOwnWrites;
    private final AtomicBoolean warned = new AtomicBoolean();

    /** Starts to watch, or refuses a store that cannot tell of changes. */
    @SuppressWarnings("unchecked") // The parts are the table's own.
    public WatchedTable(Table<K, R> table, Listener listener) {
        TableParts<K, R> parts = (TableParts<K, R>) TableAccess.partsOf(requireNonNull(table, "table"));
        rows = parts.rows();
        store = parts.store();
        WatchSupport.Listener ofRows = new OfRows(rows.prefix(), listener);
        watch = store.features().watches().watch(rows.prefix(), ofRows);
        leaveOwnWrites = store.settings().ownWrites().add(rows.model().name(), ofRows);
    }

    public String name() {
        return rows.model().name();
    }

    /** Returns a key's text. It leaves the checks of the key to {@link #read}. */
    public String textOf(K key) {
        return rows.format().joinKey(rows.codec().keyParts(requireNonNull(key, "key")));
    }

    public R decode(K key, byte[] bytes) {
        return rows.decodeNative(key, bytes);
    }

    /** Reads the store as the table's {@code get} does. */
    public Found<R> read(K key) {
        return store.events().call("get", key, call -> read(List.of(key), call).get(0));
    }

    /** Reads the store as the table's {@code getAll} does, and returns a result for each key, in order. */
    public List<Found<R>> readAll(List<K> keys) {
        return store.events().call("getAll", null, call -> read(keys, call));
    }

    @Override
    public void close() {
        leaveOwnWrites.run();
        watch.close();
    }

    private List<Found<R>> read(List<K> keys, Call call) {
        List<Found<R>> found = new ArrayList<>(keys.size());
        for (List<RowKey<K>> batch : Chunks.of(keys.stream().map(rows::keyOf).toList(), Chunks.BATCH)) {
            call.nextBatch();
            List<Watched> results = store.ask(call, () -> watch.getAll(RowKey.bytesOf(batch), call.deadline()));
            for (int i = 0; i < batch.size(); i++) {
                StoredRow<K, R> row = rows.found(batch.get(i), results.get(i).item());
                Lease lease = results.get(i).lease();
                found.add(row == null ? new Found<>(null, null, lease) : new Found<>(row.decode(), row.bytes(), lease));
            }
        }
        String refusal = watch.refusal();
        if (refusal != null && !warned.getAndSet(true)) {
            store.events()
                    .warn(
                            "The near cache reads from the store for as long as it is not told of changes: " + refusal,
                            null);
        }
        return found;
    }

    /** Passes on what concerns the rows of one table. */
    private static final class OfRows implements WatchSupport.Listener {
        private final byte[] prefix;
        private final Listener listener;

        OfRows(byte[] prefix, Listener listener) {
            this.prefix = prefix;
            this.listener = listener;
        }

        @Override
        public void changed(byte[] key) {
            if (key.length >= prefix.length && Arrays.equals(key, 0, prefix.length, prefix, 0, prefix.length)) {
                listener.changed(new String(key, prefix.length, key.length - prefix.length, UTF_8));
            }
        }

        @Override
        public void allChanged() {
            listener.allChanged();
        }
    }
}
