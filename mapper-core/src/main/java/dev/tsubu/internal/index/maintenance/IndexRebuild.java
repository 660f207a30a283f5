package dev.tsubu.internal.index.maintenance;

import dev.tsubu.IndexReport;
import dev.tsubu.MapperException;
import dev.tsubu.UniqueViolationException;
import dev.tsubu.UniqueViolationException.Clash;
import dev.tsubu.internal.commit.WriteLoop;
import dev.tsubu.internal.commit.WriteOutcome;
import dev.tsubu.internal.index.IndexCatalog;
import dev.tsubu.internal.index.definition.Index;
import dev.tsubu.internal.plan.Draft;
import dev.tsubu.internal.plan.Drafts;
import dev.tsubu.internal.plan.Intent;
import dev.tsubu.internal.row.RowKey;
import dev.tsubu.internal.row.Rows;
import dev.tsubu.internal.row.StoredRow;
import dev.tsubu.internal.store.Call;
import dev.tsubu.internal.store.Store;
import dev.tsubu.spi.Item;
import dev.tsubu.spi.ScanSupport.Scanned;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Scans a table, and rewrites each row that lacks an index entry or has an outdated indexed value. For one call. */
public final class IndexRebuild<K, R> {
    private static final int MAX_CLASHES = 1000;

    private final Rows<K, R> rows;
    private final Store store;
    private final IndexCatalog catalog;
    private final Drafts<K, R> drafts;
    private final WriteLoop<K, R> writeLoop;
    private final Set<Clash> clashes = new LinkedHashSet<>();
    private long examined;
    private long rewritten;

    public IndexRebuild(
            Rows<K, R> rows, Store store, IndexCatalog catalog, Drafts<K, R> drafts, WriteLoop<K, R> writeLoop) {
        this.rows = rows;
        this.store = store;
        this.catalog = catalog;
        this.drafts = drafts;
        this.writeLoop = writeLoop;
    }

    public IndexReport run() {
        return store.events().call("rebuildIndexes", null, call -> {
            List<Index> indexes = catalog.startBuilding(call);
            if (!indexes.isEmpty()) {
                store.walk(store.scans().scan(rows.prefix()), call, batch -> {
                    rebuild(batch, indexes, true, call);
                    store.events().progress(call, examined);
                });
            }
            if (!clashes.isEmpty()) {
                throw duplicates(call);
            }
            call.nextBatch();
            catalog.markReady(call);
            return new IndexReport(examined, rewritten);
        });
    }

    /** Adds the entries that ready indexes lack, for the upkeep. It changes no column and no index's state. */
    void repair(Call call) {
        store.walk(store.scans().scan(rows.prefix()), call, batch -> rebuild(batch, catalog.declared(), false, call));
        if (!clashes.isEmpty()) {
            store.events()
                    .warn(
                            "Some rows have another row's value in a unique column, and finders miss them. rebuildIndexes() gives their keys",
                            null);
        }
    }

    private void rebuild(List<Scanned> batch, List<Index> indexes, boolean byUser, Call call) {
        catalog.requireStillBuilding(call);
        // A scan may repeat a key, and a batch of writes may not.
        Map<String, StoredRow<K, R>> found = new LinkedHashMap<>();
        rows.among(batch, problem -> store.events().warn(problem, null))
                .forEach(row -> found.put(row.key().text(), row));
        examined += found.size();
        if (byUser) {
            respell(found, call);
        }
        Consumer<MapperException> unreadable = failure -> {
            if (byUser) {
                throw failure;
            }
            store.events().warn("The repair of indexes passed over a row that it cannot index", failure);
        };
        Set<String> incomplete = new IndexRepair<>(rows, store, catalog.cleanMarks())
                .repair(List.copyOf(found.values()), indexes, unreadable, call);
        Intent.Edit<K, R> backfill = stored -> stored == null ? Draft.KEEP : drafts.backfill(stored);
        List<Intent<K, R>> intents = new ArrayList<>();
        for (StoredRow<K, R> row : found.values()) {
            if (incomplete.contains(row.key().text())) {
                intents.add(Intent.basedOn(row.key(), row.item(), backfill));
            }
        }
        call.nextBatch();
        writeLoop.runAll(intents, call).forEach(this::count);
    }

    /** Rewrites the rows that have {@link OutdatedColumns}, and puts what their keys then hold in their place. */
    private void respell(Map<String, StoredRow<K, R>> found, Call call) {
        OutdatedColumns<K, R> columns = new OutdatedColumns<>(rows);
        Intent.Edit<K, R> respell = stored -> {
            byte[] row = stored == null ? null : columns.respelled(stored);
            return stored == null || row == null ? Draft.KEEP : drafts.respell(stored, row);
        };
        List<Intent<K, R>> intents = found.values().stream()
                .filter(row -> columns.respelled(row) != null)
                .map(row -> Intent.basedOn(row.key(), row.item(), respell))
                .toList();
        if (intents.isEmpty()) {
            return;
        }
        call.nextBatch();
        writeLoop.runAll(intents, call).forEach(this::count);
        List<RowKey<K>> keys = intents.stream().map(Intent::key).toList();
        call.nextBatch();
        Iterator<@Nullable Item> items =
                store.getAll(RowKey.bytesOf(keys), call).iterator();
        keys.forEach(key -> found.compute(key.text(), (text, old) -> rows.found(key, items.next())));
    }

    private void count(WriteOutcome outcome) {
        MapperException failure = outcome.failure();
        if (failure instanceof UniqueViolationException violation) {
            if (clashes.size() < MAX_CLASHES) {
                clashes.addAll(violation.clashes());
            }
        } else if (failure != null) {
            throw failure;
        } else if (outcome.applied()) {
            rewritten++;
        }
    }

    private UniqueViolationException duplicates(Call call) {
        return new UniqueViolationException(
                call.message((clashes.size() == MAX_CLASHES ? "at least " : "") + clashes.size()
                        + " of its rows have another row's value in the unique column "
                        + String.join(
                                " or ",
                                clashes.stream()
                                        .map(clash -> "'" + clash.column() + "'")
                                        .distinct()
                                        .toList())
                        + "; clashes() gives their keys. No index was marked ready. Change or delete those rows,"
                        + " and call it again"),
                List.copyOf(clashes));
    }
}
