package dev.tsubu.internal.index.maintenance;

import dev.tsubu.ConflictException;
import dev.tsubu.IndexReport;
import dev.tsubu.internal.index.IndexCatalog;
import dev.tsubu.internal.index.IndexState;
import dev.tsubu.internal.index.Leftovers;
import dev.tsubu.internal.index.Members;
import dev.tsubu.internal.index.MetaCache;
import dev.tsubu.internal.index.Owners;
import dev.tsubu.internal.index.definition.Index;
import dev.tsubu.internal.index.definition.Reminder;
import dev.tsubu.internal.row.Placeholder;
import dev.tsubu.internal.row.Rows;
import dev.tsubu.internal.store.Call;
import dev.tsubu.internal.store.Store;
import dev.tsubu.spi.OrderedSetSupport.Member;
import dev.tsubu.spi.ScanSupport.Scanned;
import dev.tsubu.spi.Write;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;

/** Walks a table's indexes in batches, to remove their leftovers or all of a dropped one. For one call. */
public final class IndexSweep<K, R> {
    private final Rows<K, R> rows;
    private final Store store;
    private final IndexCatalog catalog;
    private final MetaCache meta;
    private final Leftovers<K, R> leftovers;
    private long examined;
    private long removed;

    public IndexSweep(Rows<K, R> rows, Store store, IndexCatalog catalog, MetaCache meta) {
        this.rows = rows;
        this.store = store;
        this.catalog = catalog;
        this.meta = meta;
        this.leftovers = new Leftovers<>(rows, store);
    }

    public IndexReport run() {
        return store.events().call("sweepIndexes", null, call -> {
            catalog.requireSupport(call.operation());
            Map<String, IndexState> states = meta.fresh(call);
            catalog.forWriting(call).forEach(index -> sweep(index, call));
            List<String> retiring = states.keySet().stream()
                    .filter(id -> states.get(id) == IndexState.RETIRING)
                    .toList();
            if (!retiring.isEmpty()) {
                meta.awaitOthers(call);
            }
            for (String id : retiring) {
                erase(id, call);
                // While a schema declares it, only its place in the list keeps it from being started again.
                if (catalog.declared().stream().noneMatch(index -> index.id().equals(id))) {
                    call.nextBatch();
                    meta.change(call, latest -> latest.remove(id, IndexState.RETIRING));
                }
            }
            removePlaceholders(call);
            new IndexCleaning<>(rows, store, catalog.cleanMarks(), call).run();
            return new IndexReport(examined, removed);
        });
    }

    public IndexReport drop(String name) {
        return store.events().call("dropIndex", null, call -> {
            String id = catalog.of(name).id();
            meta.change(call, states -> states.put(id, IndexState.RETIRING));
            // Until their copies run out, other processes would take a missing entry for a missing row.
            meta.awaitOthers(call);
            erase(id, call);
            return new IndexReport(examined, removed);
        });
    }

    private void sweep(Index index, Call call) {
        IndexWalk walk = new IndexWalk(store, call);
        if (index.isUnique()) {
            walk.claims(index, batch -> count(batch, claims -> leftovers.removeClaims(claims, call), call));
        } else {
            walk.members(
                    index,
                    batch -> count(
                            batch,
                            members -> leftovers.removeMembers(members, new Owners<>(rows, store, members, call), call),
                            call));
        }
        walk.reminders(index, reminders -> {
            call.nextBatch();
            new ReminderBatch<>(rows, store, reminders, call).removeDead();
        });
    }

    private void erase(String id, Call call) {
        byte[] prefix = rows.ownKey(id + ":");
        eachKey(prefix, call, found -> isRetiring(id, call) ? delete(found, call) : 0);
        eachMember(prefix, call, found -> {
            if (!isRetiring(id, call)) {
                return 0;
            }
            store.removeMembers(found, call);
            return found.size();
        });
        Members.walkSet(store, Reminder.setOf(rows, id), call, reminders -> {
            if (isRetiring(id, call)) {
                store.removeMembers(reminders, call);
            }
        });
    }

    // A rebuild waits after it revives an index, which gives a batch that has passed this check the time to end.
    private boolean isRetiring(String id, Call call) {
        IndexState state = meta.fresh(call).get(id);
        // An index that is no longer listed was erased by another sweep.
        if (state != null && state != IndexState.RETIRING) {
            throw new ConflictException(
                    call.message("the dropped index " + id + " was started again meanwhile. No row was changed"));
        }
        return state != null;
    }

    private void removePlaceholders(Call call) {
        eachKey(
                rows.prefix(),
                call,
                found -> delete(
                        found.stream()
                                .filter(row -> Placeholder.is(row.item().value()))
                                .toList(),
                        call));
    }

    private int delete(List<Scanned> keys, Call call) {
        List<Write> deletes = keys.stream()
                .map(found -> Write.delete(found.key()).ifUnchanged(found.item()))
                .toList();
        return Collections.frequency(store.writeAside(deletes, call), true);
    }

    private void eachKey(byte[] prefix, Call call, ToIntFunction<List<Scanned>> remover) {
        new IndexWalk(store, call).keys(prefix, batch -> count(batch, remover, call));
    }

    private void eachMember(byte[] prefix, Call call, ToIntFunction<List<Member>> remover) {
        Members.walk(store, prefix, call, batch -> count(batch, remover, call));
    }

    private <T> void count(List<T> batch, ToIntFunction<List<T>> remover, Call call) {
        if (!batch.isEmpty()) {
            call.nextBatch();
            removed += remover.applyAsInt(batch);
            examined += batch.size();
            store.events().progress(call, examined);
        }
    }
}
