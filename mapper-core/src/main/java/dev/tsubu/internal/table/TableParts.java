package dev.tsubu.internal.table;

import dev.tsubu.internal.index.IndexSweep;
import dev.tsubu.internal.index.Indexes;
import dev.tsubu.internal.index.MetaCache;
import dev.tsubu.internal.row.Rows;
import dev.tsubu.internal.write.Drafts;
import dev.tsubu.internal.write.Rewriter;

/** What one schema needs in one mapper. Tables that are opened on the same schema share it. */
public record TableParts<K, R>(
        Rows<K, R> rows,
        MetaCache meta,
        Indexes<K, R> indexes,
        Drafts<K, R> drafts,
        Rewriter<K, R> rewriter,
        Reads<K, R> reads,
        Writes<K, R> writes,
        Feed<K, R> feed) {

    /** Puts the parts together, and refuses a schema that needs what the store cannot do. */
    public static <K, R> TableParts<K, R> of(Rows<K, R> rows, MetaCache meta) {
        Indexes<K, R> indexes = new Indexes<>(rows, meta);
        Drafts<K, R> drafts = new Drafts<>(rows);
        Rewriter<K, R> rewriter = new Rewriter<>(rows, indexes);
        Writes<K, R> writes = new Writes<>(rows, drafts, rewriter);
        return new TableParts<>(rows, meta, indexes, drafts, rewriter, new Reads<>(rows), writes, new Feed<>(rows));
    }

    public IndexRebuild<K, R> rebuild() {
        return new IndexRebuild<>(this);
    }

    public IndexSweep<K, R> sweep() {
        return new IndexSweep<>(rows, indexes.catalog(), meta);
    }
}
