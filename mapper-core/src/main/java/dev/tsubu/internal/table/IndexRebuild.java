package dev.tsubu.internal.table;

import dev.tsubu.IndexReport;
import dev.tsubu.MapperException;
import dev.tsubu.UniqueViolationException;
import dev.tsubu.UniqueViolationException.Clash;
import dev.tsubu.internal.index.Index;
import dev.tsubu.internal.index.IndexCatalog;
import dev.tsubu.internal.index.IndexRepair;
import dev.tsubu.internal.row.StoredRow;
import dev.tsubu.internal.store.Call;
import dev.tsubu.internal.store.Store;
import dev.tsubu.internal.write.Draft;
import dev.tsubu.internal.write.Mutation;
import dev.tsubu.spi.ScanSupport.Scanned;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Scans a table, and rewrites each row that lacks an index entry as any writer would. For one call. */
public final class IndexRebuild<K, R> {
    private static final int MAX_CLASHES = 1000;

    private final TableParts<K, R> table;
    private final Store store;
    private final Set<Clash> clashes = new LinkedHashSet<>();
    private long examined;
    private long rewritten;

    IndexRebuild(TableParts<K, R> table) {
        this.table = table;
        this.store = table.rows().store();
    }

    public IndexReport run() {
        return store.events().call("rebuildIndexes", null, call -> {
            IndexCatalog catalog = table.indexes().catalog();
            List<Index> indexes = catalog.startBuilding(call);
            if (!indexes.isEmpty()) {
                store.walk(store.scans().scan(table.rows().prefix()), call, batch -> rebuild(batch, indexes, call));
            }
            if (!clashes.isEmpty()) {
                throw duplicates(call);
            }
            call.nextBatch();
            catalog.markReady(call);
            return new IndexReport(examined, rewritten);
        });
    }

    private void rebuild(List<Scanned> batch, List<Index> indexes, Call call) {
        table.indexes().catalog().requireStillBuilding(call);
        // A scan may repeat a key, and a batch of writes may not.
        Map<String, StoredRow<K, R>> rows = new LinkedHashMap<>();
        table.reads().rowsAmong(batch).forEach(row -> rows.put(row.key().text(), row));
        Set<String> incomplete = new IndexRepair<>(table.rows(), table.indexes().writer())
                .repair(List.copyOf(rows.values()), indexes, call);
        Mutation.Edit<K, R> backfill =
                stored -> stored == null ? Draft.KEEP : table.drafts().backfill(stored);
        List<Mutation<K, R>> mutations = new ArrayList<>();
        for (StoredRow<K, R> row : rows.values()) {
            if (incomplete.contains(row.key().text())) {
                mutations.add(Mutation.basedOn(row.key(), row.item(), backfill));
            }
        }
        call.nextBatch();
        table.rewriter().runAll(mutations, call);
        mutations.forEach(this::count);
        examined += rows.size();
        store.events().progress(call, examined);
    }

    private void count(Mutation<K, R> mutation) {
        MapperException failure = mutation.failure();
        if (failure instanceof UniqueViolationException violation) {
            if (clashes.size() < MAX_CLASHES) {
                clashes.addAll(violation.clashes());
            }
        } else if (failure != null) {
            throw failure;
        } else if (mutation.applied()) {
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
