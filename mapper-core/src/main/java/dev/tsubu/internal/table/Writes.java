package dev.tsubu.internal.table;

import dev.tsubu.DuplicateKeyException;
import dev.tsubu.UnsupportedByStoreException;
import dev.tsubu.internal.commit.BulkWrite;
import dev.tsubu.internal.commit.Renewal;
import dev.tsubu.internal.commit.WriteLoop;
import dev.tsubu.internal.commit.WriteOutcome;
import dev.tsubu.internal.plan.Draft;
import dev.tsubu.internal.plan.Drafts;
import dev.tsubu.internal.plan.Intent;
import dev.tsubu.internal.row.RowKey;
import dev.tsubu.internal.row.Rows;
import dev.tsubu.internal.row.StoredRow;
import dev.tsubu.internal.store.Call;
import dev.tsubu.internal.store.Store;
import dev.tsubu.spi.Capability;
import dev.tsubu.spi.Write;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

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
        RowKey<K> key = rows.keyOfRow(row);
        return store.events().call("insert", key.subject(), call -> {
            store.require(call.operation(), List.of(Capability.INSERT));
            byte[] encoded = rows.encodeToStore(row);
            Intent<K, R> insert = Intent.expectingAbsent(key, stored -> {
                if (stored != null) {
                    throw new DuplicateKeyException(
                            call.message("the key is taken. No row was changed"), key.subject(), null);
                }
                return drafts.create(encoded);
            });
            return asStored(key, writeLoop.run(insert, call), row);
        });
    }

    public R put(R row) {
        RowKey<K> key = rows.keyOfRow(row);
        return store.events().call("put", key.subject(), call -> {
            Intent<K, R> put = putOf(key, rows.encodeToStore(row), call);
            return asStored(key, writeLoop.run(put, call), row);
        });
    }

    public List<R> putAll(Collection<? extends R> given) {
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
        if (!store.can(List.of(Capability.COMPARE_AND_SET))) {
            throw new UnsupportedByStoreException(
                    call.message("the table holds data that only another release knows, and to keep that the store"
                            + " would need COMPARE_AND_SET. Write from that release; or, if the data is obsolete,"
                            + " list it in @Retired. No row was changed"),
                    key.subject(),
                    null);
        }
        return store.can(List.of(Capability.INSERT)) ? put : put.withoutInsert();
    }

    public Optional<R> update(K key, UnaryOperator<R> change) {
        return compute(Kind.UPDATE, key, row -> row.map(present -> returned(change.apply(present))));
    }

    public Optional<R> compute(K key, UnaryOperator<Optional<R>> change) {
        return compute(Kind.COMPUTE, key, row -> returned(change.apply(row)));
    }

    public R getOrCreate(K key, Function<? super K, ? extends R> create) {
        return compute(Kind.GET_OR_CREATE, key, row -> row.or(() -> Optional.of(returned(create.apply(key)))))
                .orElseThrow();
    }

    public Optional<R> getAndTouch(K key) {
        if (rows.model().ttl() == null) {
            throw new IllegalStateException(
                    "Cannot getAndTouch on table '" + rows.model().name() + "': its model has no @Ttl. Use get");
        }
        return store.events().call("getAndTouch", key, call -> {
            store.require(call.operation(), List.of(Capability.COMPARE_AND_SET));
            return renewal.getAndTouch(rows.keyOf(key), call);
        });
    }

    public boolean delete(K key) {
        return store.events().call("delete", key, call -> {
            Intent<K, R> delete = Intent.blind(rows.keyOf(key), stored -> Draft.REMOVE);
            return writeLoop.run(delete, call).applied();
        });
    }

    public void deleteAll(Collection<? extends K> keys) {
        store.events().call("deleteAll", null, call -> {
            BulkWrite<K, R> bulk = new BulkWrite<>(writeLoop, call);
            rows.keysOf(keys).forEach(key -> bulk.add(Intent.blind(key, stored -> Draft.REMOVE), 0));
            return bulk.run();
        });
    }

    private Optional<R> compute(Kind kind, K key, UnaryOperator<Optional<R>> change) {
        return store.events().call(kind.operation, key, call -> {
            store.require(kind.operation, List.of(kind.needs));
            RowKey<K> rowKey = rows.keyOf(key);
            AtomicReference<@Nullable R> result = new AtomicReference<>();
            Intent<K, R> intent = Intent.reading(rowKey, stored -> {
                R before = stored == null ? null : stored.decode();
                if (before != null && kind == Kind.GET_OR_CREATE) {
                    result.set(before);
                    return Draft.KEEP;
                }
                // Both are taken before the function runs, which may edit the row in place.
                byte[] encoded = before == null ? null : rows.encode(before);
                K keyBefore = before == null ? key : rows.codec().keyOf(before);
                R after = call.offTheClock(() -> change.apply(Optional.ofNullable(before)))
                        .orElse(null);
                result.set(after);
                if (after == null) {
                    return stored == null ? Draft.KEEP : Draft.REMOVE;
                }
                requireSameKey(key, keyBefore, after, call);
                byte[] changed = rows.encodeToStore(after);
                if (kind != Kind.GET_OR_CREATE) {
                    drafts.requireCurrent(rowKey, encoded, changed, call);
                }
                Draft draft = draftOf(stored, encoded, changed);
                if (draft instanceof Draft.Remove && kind != Kind.GET_OR_CREATE) {
                    // Its @ExpiresAt has passed.
                    result.set(null);
                }
                return draft;
            });
            WriteOutcome outcome = writeLoop.run(intent, call);
            return Optional.ofNullable(result.get()).map(row -> asStored(rowKey, outcome, row));
        });
    }

    private Draft draftOf(@Nullable StoredRow<K, R> stored, byte @Nullable [] before, byte[] after) {
        return stored == null || before == null ? drafts.create(after) : drafts.change(stored, before, after);
    }

    // The stored key columns can differ from the key that was asked for, in a row that another program wrote.
    private void requireSameKey(K asked, K before, R after, Call call) {
        K key = rows.codec().keyOf(after);
        if (!key.equals(asked) && !key.equals(before)) {
            throw new IllegalArgumentException(
                    call.message("the function returned a row with another key. No row was changed"));
        }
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

    private static <T> T returned(@Nullable T result) {
        return Objects.requireNonNull(result, "The function returned null. No row was changed");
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
