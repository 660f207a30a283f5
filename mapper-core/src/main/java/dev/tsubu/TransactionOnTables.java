package dev.tsubu;

import dev.tsubu.internal.transaction.Workspace;
import java.util.Collection;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Hands each table's parts, which only this package can reach, to one run of a transaction. */
final class TransactionOnTables implements Transaction {
    private final Workspace workspace;

    TransactionOnTables(Workspace workspace) {
        this.workspace = workspace;
    }

    @Override
    public <K, R> Optional<R> get(Table<K, R> table, K key) {
        return getAll(table, Collections.singletonList(key)).values().stream().findFirst();
    }

    @Override
    public <K, R> Map<K, R> getAll(Table<K, R> table, Collection<? extends K> keys) {
        return workspace.on(table.parts()).getAll(keys);
    }

    @Override
    public <K, R> void insert(Table<K, R> table, R row) {
        workspace.on(table.parts()).insert(row);
    }

    @Override
    public <K, R> void put(Table<K, R> table, R row) {
        workspace.on(table.parts()).put(row);
    }

    @Override
    public <K, R> Optional<R> update(Table<K, R> table, K key, UnaryOperator<R> change) {
        return workspace.on(table.parts()).update(key, change);
    }

    @Override
    public <K, R> boolean delete(Table<K, R> table, K key) {
        return workspace.on(table.parts()).delete(key);
    }
}
