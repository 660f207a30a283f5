package dev.tsubu.internal.table;

import dev.tsubu.internal.commit.Renewal;
import dev.tsubu.internal.commit.WriteLoop;
import dev.tsubu.internal.index.IndexCatalog;
import dev.tsubu.internal.index.MetaCache;
import dev.tsubu.internal.index.maintenance.IndexRebuild;
import dev.tsubu.internal.index.maintenance.IndexSweep;
import dev.tsubu.internal.index.maintenance.TableUpkeep;
import dev.tsubu.internal.index.query.Finders;
import dev.tsubu.internal.plan.Drafts;
import dev.tsubu.internal.row.Rows;
import dev.tsubu.internal.schema.ModelDescriptor;
import dev.tsubu.internal.store.Store;
import dev.tsubu.spi.Capability;
import java.util.List;

/** What one schema needs in one mapper. Tables that are opened on the same schema share it. */
public record TableParts<K, R>(
        Rows<K, R> rows,
        Store store,
        MetaCache meta,
        IndexCatalog catalog,
        Drafts<K, R> drafts,
        WriteLoop<K, R> writeLoop,
        Reads<K, R> reads,
        Writes<K, R> writes,
        Finders<K, R> finders,
        Feed<K, R> feed,
        TableUpkeep<K, R> upkeep) {

    /** Puts the parts together, and refuses a schema that needs what the store cannot do. */
    public static <K, R> TableParts<K, R> of(Rows<K, R> rows, Store store, MetaCache meta) {
        IndexCatalog catalog = new IndexCatalog(rows, store, meta);
        Drafts<K, R> drafts = draftsOf(rows, store);
        WriteLoop<K, R> writeLoop = new WriteLoop<>(rows, store, catalog, drafts);
        return new TableParts<>(
                rows,
                store,
                meta,
                catalog,
                drafts,
                writeLoop,
                new Reads<>(rows, store),
                new Writes<>(rows, store, drafts, writeLoop, new Renewal<>(rows, store, catalog, drafts, writeLoop)),
                new Finders<>(rows, store, catalog),
                new Feed<>(rows, store),
                new TableUpkeep<>(
                        rows, store, catalog, () -> new IndexRebuild<>(rows, store, catalog, drafts, writeLoop)));
    }

    /** Returns a schema's drafts for a store, or refuses a version or an expiry that the store cannot keep. */
    public static <K, R> Drafts<K, R> draftsOf(Rows<K, R> rows, Store store) {
        ModelDescriptor model = rows.model();
        if (model.versioned()) {
            store.features().require("@Version", List.of(Capability.COMPARE_AND_SET, Capability.INSERT));
            store.features().requireNativeFormat("@Version");
        }
        if (rows.expire()) {
            store.features().require(model.ttl() != null ? "@Ttl" : "@ExpiresAt", List.of(Capability.EXPIRY));
        }
        return new Drafts<>(rows, store.settings().clock(), store.features().can(List.of(Capability.KEEP_EXPIRY)));
    }

    public IndexRebuild<K, R> rebuild() {
        return new IndexRebuild<>(rows, store, catalog, drafts, writeLoop);
    }

    public IndexSweep<K, R> sweep() {
        return new IndexSweep<>(rows, store, catalog, meta);
    }
}
