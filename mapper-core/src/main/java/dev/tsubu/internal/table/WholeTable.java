package dev.tsubu.internal.table;

import dev.tsubu.MapperException;
import dev.tsubu.OutcomeUnknownException;
import dev.tsubu.PartialWriteException;
import dev.tsubu.internal.commit.BulkWrite;
import dev.tsubu.internal.index.definition.Index;
import dev.tsubu.internal.index.query.OrderedFinder;
import dev.tsubu.internal.plan.Draft;
import dev.tsubu.internal.plan.Intent;
import dev.tsubu.internal.row.Placeholder;
import dev.tsubu.internal.row.RowKey;
import dev.tsubu.internal.row.Rows;
import dev.tsubu.internal.row.StoredRow;
import dev.tsubu.internal.store.Call;
import dev.tsubu.internal.store.Store;
import dev.tsubu.spi.Capability;
import dev.tsubu.spi.ScanSupport.Peeked;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** Counts or deletes all rows of a table, without decoding them. */
public final class WholeTable<K, R> {
    private final TableParts<K, R> parts;
    private final Rows<K, R> rows;
    private final Store store;

    public WholeTable(TableParts<K, R> parts) {
        this.parts = parts;
        this.rows = parts.rows();
        this.store = parts.store();
    }

    public long count() {
        store.features().require("count", List.of(Capability.SCAN));
        return store.events().call("count", null, call -> {
            for (Index index : parts.catalog().declared()) {
                if (index.isWholeTable()
                        && (parts.catalog().cleanMarks().lastKnown(index) != null
                                || parts.catalog().isReady(index, call))) {
                    return parts.finders().findOrdered(index.name(), List.of()).count(OrderedFinder.Range.ALL, call);
                }
            }
            AtomicLong count = new AtomicLong();
            walkKeys(call, keys -> count.addAndGet(keys.size()));
            return count.get();
        });
    }

    public void clear() {
        Nesting.refuseInTransaction("clear");
        store.features().require("clear", List.of(Capability.SCAN));
        store.events().call("clear", null, call -> {
            AtomicLong deleted = new AtomicLong();
            try {
                walkKeys(call, keys -> {
                    BulkWrite<K, R> bulk = new BulkWrite<>(parts.writeLoop(), call);
                    keys.forEach(key -> bulk.add(Intent.blind(key, stored -> Draft.REMOVE), 0));
                    deleted.addAndGet(bulk.run().size());
                });
            } catch (MapperException e) {
                // The failure speaks only of its own batch.
                throw deleted.get() == 0 && !(e instanceof PartialWriteException)
                        ? e
                        : new OutcomeUnknownException(
                                call.message("it stopped when some rows may have been deleted. Call it again"),
                                null,
                                e);
            } finally {
                // The scan passes over rows that another process has just deleted, and a near cache may still hold.
                store.settings().ownWrites().cleared(rows.model().name());
            }
            return deleted;
        });
    }

    /** Hands over the keys of the rows that a scan would give, in batches of distinct keys. */
    private void walkKeys(Call call, Consumer<List<RowKey<K>>> action) {
        if (store.showsExpired(rows.model())) {
            store.walk(
                    store.scans().scan(rows.prefix()),
                    call,
                    batch -> action.accept(distinct(rows.among(batch, problem -> {}).stream()
                            .map(StoredRow::key)
                            .toList())));
            return;
        }
        store.walk(store.scans().scanStarts(rows.prefix(), Placeholder.TELLING_BYTES), call, batch -> {
            List<RowKey<K>> keys = new ArrayList<>(batch.size());
            for (Peeked found : batch) {
                RowKey<K> key = rows.keyAt(found.key());
                if (key.key() != null && !Placeholder.is(found.start())) {
                    keys.add(key);
                }
            }
            action.accept(distinct(keys));
        });
    }

    private List<RowKey<K>> distinct(List<RowKey<K>> keys) {
        Map<String, RowKey<K>> byText = new LinkedHashMap<>();
        keys.forEach(key -> byText.put(key.text(), key));
        return List.copyOf(byText.values());
    }
}
