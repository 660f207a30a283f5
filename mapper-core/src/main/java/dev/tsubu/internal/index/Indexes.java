package dev.tsubu.internal.index;

import dev.tsubu.internal.row.Rows;
import dev.tsubu.internal.row.StoredRow;
import dev.tsubu.spi.Item;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** One table's indexes, as its finders and its writers reach them. */
public final class Indexes<K, R> {
    private final Rows<K, R> rows;
    private final IndexCatalog catalog;
    private final IndexWriter<K, R> writer;
    private final Pruner<K, R> pruner;

    public Indexes(Rows<K, R> rows, MetaCache meta) {
        this.rows = rows;
        this.catalog = new IndexCatalog(rows, meta);
        this.writer = new IndexWriter<>(rows);
        this.pruner = new Pruner<>(rows);
    }

    public IndexCatalog catalog() {
        return catalog;
    }

    public IndexWriter<K, R> writer() {
        return writer;
    }

    public Optional<R> findUnique(String column, Object value) {
        return rows.store().events().call("find", null, call -> {
            Index index = catalog.of(column);
            String text = valueOf(index, value);
            catalog.requireReady(index, call);
            Item item = rows.store().get(index.keyOf(text), call);
            if (item == null) {
                return Optional.empty();
            }
            Entry claim = Entry.ofClaim(index, text, item.value());
            Owners<K, R> owners = new Owners<>(rows, List.of(claim), call);
            return Optional.ofNullable(owners.holds(claim) ? owners.rowOf(claim) : null)
                    .map(StoredRow::decode);
        });
    }

    public OrderedFinder<K, R> findOrdered(String column, Object value) {
        Index index = catalog.of(column);
        return new OrderedFinder<>(rows, catalog, pruner, index, valueOf(index, value));
    }

    private static String valueOf(Index index, Object value) {
        return index.valueOf(Objects.requireNonNull(value, "Null is not indexed, so a finder cannot look for it"));
    }
}
