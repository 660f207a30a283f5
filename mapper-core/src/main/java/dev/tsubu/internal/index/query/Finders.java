package dev.tsubu.internal.index.query;

import dev.tsubu.internal.index.IndexCatalog;
import dev.tsubu.internal.index.Owners;
import dev.tsubu.internal.index.definition.Entry;
import dev.tsubu.internal.index.definition.Index;
import dev.tsubu.internal.index.definition.RowValues;
import dev.tsubu.internal.row.Rows;
import dev.tsubu.internal.row.StoredRow;
import dev.tsubu.internal.store.Store;
import dev.tsubu.spi.Item;
import java.util.List;
import java.util.Optional;

/** One table's finders. */
public final class Finders<K, R> {
    private final Rows<K, R> rows;
    private final Store store;
    private final IndexCatalog catalog;
    private final Pruner<K, R> pruner;

    public Finders(Rows<K, R> rows, Store store, IndexCatalog catalog) {
        this.rows = rows;
        this.store = store;
        this.catalog = catalog;
        this.pruner = new Pruner<>(rows, store);
    }

    public Optional<R> findUnique(String finder, List<?> values) {
        return store.events().call("find", null, call -> {
            Index index = catalog.of(finder);
            String text = index.valueOf(values);
            catalog.requireReady(index, call);
            Item item = store.get(index.keyOf(text), call);
            if (item == null) {
                return Optional.empty();
            }
            Entry claim = Entry.ofClaim(index, text, item.value());
            Owners<K, R> owners = new Owners<>(rows, store, List.of(claim), call);
            return Optional.ofNullable(owners.holds(claim) ? owners.rowOf(claim) : null)
                    .filter(row -> index.matches(RowValues.of(rows, row), values))
                    .map(StoredRow::decode);
        });
    }

    public OrderedFinder<K, R> findOrdered(String finder, List<?> values) {
        Index index = catalog.of(finder);
        return new OrderedFinder<>(
                new Group<>(rows, store, catalog, pruner, index, List.of(index.valueOf(values)), null));
    }
}
