package dev.tsubu.internal.table;

import static dev.tsubu.internal.plan.FunctionEdit.returned;

import dev.tsubu.UnsupportedByStoreException;
import dev.tsubu.internal.commit.BulkWrite;
import dev.tsubu.internal.commit.Renewal;
import dev.tsubu.internal.commit.WriteLoop;
import dev.tsubu.internal.commit.WriteOutcome;
import dev.tsubu.internal.plan.Draft;
import dev.tsubu.internal.plan.Drafts;
import dev.tsubu.internal.plan.FunctionEdit;
import dev.tsubu.internal.plan.Intent;
import dev.tsubu.internal.row.RowKey;
import dev.tsubu.internal.row.Rows;
import dev.tsubu.internal.store.Call;
import dev.tsubu.internal.store.Store;
import dev.tsubu.spi.Capability;
import dev.tsubu.spi.Write;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** A table's writes, each as an {@link Intent}. */
public final class Writes<K, R> {
    private final Rows<K, R> rows;
    private final Store store;
    private final Drafts<K, R> drafts;
    private final WriteLoop<K, R> writeLoop;
    private final Renewal<K, R> renewal;

    Writes(Rows<K, R> rows, Store store, Drafts<K, R> drafts, WriteLoop<K, R> writeLoop, Renewal<K, R> renewal) {
        this.rows = rows;
        this.store = store;
        this.drafts = drafts;
        this.writeLoop = writeLoop;
        this.renewal = renewal;
    }

    public R insert(R row) {
        Nesting.refuseInTransaction("insert");
        RowKey<K> key = rows.keyOfRow(row);
        return store.events().call("insert", key.subject(), call -> {
            store.features().require(call.operation(), List.of(Capability.INSERT));
            Intent<K, R> insert = drafts.insert(key, rows.encodeToStore(row), call);
            return asStored(key, writeLoop.run(insert, call), row);
        });
    }

    public R put(R row) {
        Nesting.refuseInTransaction("put");
        RowKey<K> key = rows.keyOfRow(row);
        return store.events().call("put", key.subject(), call -> {
            Intent<K, R> put = putOf(key, rows.encodeToStore(row), call);
            return asStored(key, writeLoop.run(put, call), row);
        });
    }

    public List<R> putAll(Collection<? extends R> given) {
        Nesting.refuseInTransaction("putAll");
        return store.events().call("putAll", null, call -> {
            List<R> all = new ArrayList<>(given);
            BulkWrite<K, R> bulk = new BulkWrite<>(writeLoop, call);
            List<RowKey<K>> keys = new ArrayList<>(all.size());
            Set<String> seen = new HashSet<>(all.size() * 4 / 3 + 1);
            for (R row : all) {
                RowKey<K> key = rows.keyOfRow(row);
                if (!seen.add(key.text())) {
                    throw new IllegalArgumentException(call.message(
                            "row " + (keys.size() + 1) + " has the key of an earlier one. No row was changed"));
                }
                byte[] encoded = rows.encodeToStore(row);
                // A row that the store cannot take is refused before any other is sent.
                store.check(rows.toPut(key, encoded, null), call, key.subject());
                keys.add(key);
                bulk.add(putOf(key, encoded, call), encoded.length);
            }
            List<WriteOutcome> puts = bulk.run();
            for (int i = 0; i < all.size(); i++) {
                all.set(i, asStored(keys.get(i), puts.get(i), all.get(i)));
            }
            return List.copyOf(all);
        });
    }

    private Intent<K, R> putOf(RowKey<K> key, byte[] row, Call call) {
        Intent<K, R> put = drafts.put(key, row, call);
        if (put.basis() == Intent.Basis.BLIND) {
            return put;
        }
        if (!store.features().can(List.of(Capability.COMPARE_AND_SET))) {
            throw new UnsupportedByStoreException(
                    call.message("the table holds data that only another release knows, and to keep that the store"
                            + " would need COMPARE_AND_SET. Write from that release; or, if the data is obsolete,"
                            + " list it in @Retired. No row was changed"),
                    key.subject(),
                    null);
        }
        return store.features().can(List.of(Capability.INSERT)) ? put : put.withoutInsert();
    }

    public Optional<R> update(K key, UnaryOperator<R> change) {
        return computeAlone(Kind.UPDATE, key, row -> row.map(present -> returned(change.apply(present))));
    }

    public Optional<R> compute(K key, UnaryOperator<Optional<R>> change) {
        return computeAlone(Kind.COMPUTE, key, row -> returned(change.apply(row)));
    }

    public R getOrCreate(K key, Function<? super K, ? extends R> create) {
        Nesting.refuseInTransaction("getOrCreate");
        return compute(Kind.GET_OR_CREATE, key, row -> row.or(() -> Optional.of(returned(create.apply(key)))))
                .orElseThrow();
    }

    public Optional<R> getAndTouch(K key) {
        Nesting.refuseInTransaction("getAndTouch");
        if (rows.model().ttl() == null) {
            throw new IllegalStateException(
                    "Cannot getAndTouch on table '" + rows.model().name() + "': its model has no @Ttl. Use get");
        }
        return store.events().call("getAndTouch", key, call -> {
            store.features().require(call.operation(), List.of(Capability.COMPARE_AND_SET));
            return renewal.getAndTouch(rows.keyOf(key), call);
        });
    }

    public boolean delete(K key) {
        Nesting.refuseInTransaction("delete");
        return store.events().call("delete", key, call -> {
            Intent<K, R> delete = Intent.blind(rows.keyOf(key), stored -> Draft.REMOVE);
            return writeLoop.run(delete, call).applied();
        });
    }

    public void deleteAll(Collection<? extends K> keys) {
        Nesting.refuseInTransaction("deleteAll");
        store.events().call("deleteAll", null, call -> {
            BulkWrite<K, R> bulk = new BulkWrite<>(writeLoop, call);
            rows.keysOf(keys).forEach(key -> bulk.add(Intent.blind(key, stored -> Draft.REMOVE), 0));
            return bulk.run();
        });
    }

    private Optional<R> computeAlone(Kind kind, K key, UnaryOperator<Optional<R>> change) {
        Nesting.refuseInAnyFunction(kind.operation);
        return compute(kind, key, row -> Nesting.run(Nesting.Owner.UPDATE, () -> change.apply(row)));
    }

    private Optional<R> compute(Kind kind, K key, UnaryOperator<Optional<R>> change) {
        return store.events().call(kind.operation, key, call -> {
            store.features().require(kind.operation, List.of(kind.needs));
            RowKey<K> rowKey = rows.keyOf(key);
            FunctionEdit<K, R> edit =
                    new FunctionEdit<>(rows, drafts, rowKey, change, kind == Kind.GET_OR_CREATE, call);
            WriteOutcome outcome = writeLoop.run(Intent.reading(rowKey, edit), call);
            return edit.result().map(row -> asStored(rowKey, outcome, row));
        });
    }

    /** Returns the row with the version that storing it gave it. */
    private R asStored(RowKey<K> key, WriteOutcome outcome, R row) {
        Write write = outcome.written();
        byte[] value = write == null ? null : write.value();
        if (value == null || !rows.model().versioned()) {
            return row;
        }
        return rows.decode(key, value);
    }

    private enum Kind {
        UPDATE("update", Capability.COMPARE_AND_SET),
        COMPUTE("compute", Capability.COMPARE_AND_SET),
        GET_OR_CREATE("getOrCreate", Capability.INSERT);

        final String operation;
        final Capability needs;

        Kind(String operation, Capability needs) {
            this.operation = operation;
            this.needs = needs;
        }
    }
}
