package dev.tsubu.internal.index.query;

import dev.tsubu.internal.index.IndexCatalog;
import dev.tsubu.internal.index.definition.Entry;
import dev.tsubu.internal.index.definition.Index;
import dev.tsubu.internal.row.Rows;
import dev.tsubu.internal.store.Store;

/** The rows of one value of an ordered index, and what it takes to read them. */
record Group<K, R>(Rows<K, R> rows, Store store, IndexCatalog catalog, Pruner<K, R> pruner, Index index, String value) {

    /** Returns the name of the ordered set. */
    byte[] set() {
        return index.keyOf(value);
    }

    Entry entryOf(byte[] member) {
        return Entry.ofMember(index, value, member);
    }
}
