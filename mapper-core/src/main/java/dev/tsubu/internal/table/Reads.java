package dev.tsubu.internal.table;

import dev.tsubu.internal.row.RowKey;
import dev.tsubu.internal.row.Rows;
import dev.tsubu.internal.row.StoredRow;
import dev.tsubu.internal.store.Chunks;
import dev.tsubu.internal.store.Store;
import dev.tsubu.spi.Batches;
import dev.tsubu.spi.Capability;
import dev.tsubu.spi.Item;
import dev.tsubu.spi.ScanSupport.Scanned;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table's reads by key, and its scan. */
public final class Reads<K, R> {
    private final Rows<K, R> rows;
    private final Store store;

    Reads(Rows<K, R> rows) {
        this.rows = rows;
        this.store = rows.store();
    }

    public Optional<R> get(K key) {
        return store.events().call("get", key, call -> {
            RowKey<K> rowKey = rows.keyOf(key);
            return Optional.ofNullable(rows.decode(rowKey, store.get(rowKey.bytes(), call)));
        });
    }

    public Map<K, R> getAll(Collection<? extends K> keys) {
        return store.events().call("getAll", null, call -> {
            Map<K, R> found = new LinkedHashMap<>(keys.size() * 4 / 3 + 1);
            for (List<RowKey<K>> batch : Chunks.of(rows.keysOf(keys), Chunks.BATCH)) {
                call.nextBatch();
                List<@Nullable Item> items = store.getAll(RowKey.bytesOf(batch), call);
                for (int i = 0; i < batch.size(); i++) {
                    R row = rows.decode(batch.get(i), items.get(i));
                    if (row != null) {
                        found.put(Objects.requireNonNull(batch.get(i).key()), row);
                    }
                }
            }
            return Collections.unmodifiableMap(found);
        });
    }

    public Stream<R> scan() {
        store.require("scan", List.of(Capability.SCAN));
        Batches<Scanned> scan = store.scans().scan(rows.prefix());
        return Chunks.stream(() -> store.events()
                        .call("scan", null, call -> Optional.ofNullable(store.next(scan, call)))
                        .map(this::rowsAmong)
                        .orElse(null))
                .map(StoredRow::decode);
    }

    /** Returns the rows in a batch of a scan: no placeholder, and no key that only shares the table's prefix. */
    List<StoredRow<K, R>> rowsAmong(List<Scanned> batch) {
        List<StoredRow<K, R>> found = new ArrayList<>(batch.size());
        int foreign = 0;
        for (Scanned scanned : batch) {
            RowKey<K> key = rows.keyAt(scanned.key());
            StoredRow<K, R> row = rows.found(key, scanned.item());
            if (key.key() == null) {
                foreign++;
            } else if (row != null) {
                found.add(row);
            }
        }
        if (foreign > 0) {
            store.events()
                    .warn("A scan passed over " + foreign + " keys that have its prefix but not its key's type", null);
        }
        return found;
    }
}
