package dev.tsubu.internal.index.maintenance;

import dev.tsubu.ConflictException;
import dev.tsubu.IndexReport;
import dev.tsubu.internal.index.Claims;
import dev.tsubu.internal.index.IndexCatalog;
import dev.tsubu.internal.index.IndexState;
import dev.tsubu.internal.index.Leftovers;
import dev.tsubu.internal.index.Members;
import dev.tsubu.internal.index.MetaCache;
import dev.tsubu.internal.index.Owners;
import dev.tsubu.internal.index.definition.Entry;
import dev.tsubu.internal.index.definition.Index;
import dev.tsubu.internal.row.Placeholder;
import dev.tsubu.internal.row.Rows;
import dev.tsubu.internal.store.Call;
import dev.tsubu.internal.store.Store;
import dev.tsubu.spi.OrderedSetSupport.Member;
import dev.tsubu.spi.ScanSupport.Scanned;
import dev.tsubu.spi.Write;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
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
            return new IndexReport(examined, removed);
        });
    }

    public IndexReport drop(String column) {
        return store.events().call("dropIndex", null, call -> {
            String id = catalog.of(column).id();
            meta.change(call, states -> states.put(id, IndexState.RETIRING));
            // Until their copies run out, other processes would take a missing entry for a missing row.
            meta.awaitOthers(call);
            erase(id, call);
            return new IndexReport(examined, removed);
        });
    }

    private void sweep(Index index, Call call) {
        if (index.isUnique()) {
            eachKey(index.prefix(), call, found -> {
                List<Claims.Held> claims = found.stream()
                        .map(claim -> Claims.Held.of(index, index.valueAt(claim.key()), claim.item()))
                        .toList();
                return leftovers.removeClaims(claims, call);
            });
        } else {
            eachMember(index.prefix(), call, found -> {
                List<Entry> members = found.stream()
                        .map(member -> Entry.ofMember(index, index.valueAt(member.set()), member.bytes()))
                        .toList();
                return leftovers.removeMembers(members, new Owners<>(rows, store, members, call), call);
            });
        }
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
        store.walk(store.scans().scan(prefix), call, batch -> {
            // A scan may repeat a key, and a batch of writes may not.
            Set<ByteBuffer> seen = new HashSet<>();
            List<Scanned> distinct = new ArrayList<>(batch);
            distinct.removeIf(found -> !seen.add(ByteBuffer.wrap(found.key())));
            count(distinct, remover, call);
        });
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
