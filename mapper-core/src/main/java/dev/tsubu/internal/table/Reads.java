package dev.tsubu.internal.table;

import dev.tsubu.internal.row.Placeholder;
import dev.tsubu.internal.row.RowKey;
import dev.tsubu.internal.row.Rows;
import dev.tsubu.internal.row.StoredRow;
import dev.tsubu.internal.store.Chunks;
import dev.tsubu.internal.store.Store;
import dev.tsubu.spi.Batches;
import dev.tsubu.spi.Capability;
import dev.tsubu.spi.Item;
import dev.tsubu.spi.ScanSupport.Scanned;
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

    Reads(Rows<K, R> rows, Store store) {
        this.rows = rows;
        this.store = store;
    }

    public Optional<R> get(K key) {
        return store.events().call("get", key, call -> {
            RowKey<K> rowKey = rows.keyOf(key);
            return Optional.ofNullable(rows.decode(rowKey, store.get(rowKey.bytes(), call)));
        });
    }

    public boolean exists(K key) {
        return store.events().call("exists", key, call -> {
            RowKey<K> rowKey = rows.keyOf(key);
            if (store.showsExpired(rows.model())) {
                return rows.found(rowKey, store.get(rowKey.bytes(), call)) != null;
            }
            byte[] start = store.peekAll(List.of(rowKey.bytes()), Placeholder.TELLING_BYTES, call)
                    .get(0);
            return start != null && !Placeholder.is(start);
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
        store.features().require("scan", List.of(Capability.SCAN));
        Batches<Scanned> scan = store.scans().scan(rows.prefix());
        return Chunks.stream(() -> store.events()
                        .call("scan", null, call -> Optional.ofNullable(store.next(scan, call)))
                        .map(batch ->
                                rows.among(batch, problem -> store.events().warn(problem, null)))
                        .orElse(null))
                .map(StoredRow::decode);
    }
}
