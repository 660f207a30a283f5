package dev.tsubu.internal.index.query;

import dev.tsubu.MapperException;
import dev.tsubu.internal.index.Leftovers;
import dev.tsubu.internal.index.Owners;
import dev.tsubu.internal.index.definition.Entry;
import dev.tsubu.internal.row.Rows;
import dev.tsubu.internal.store.Call;
import dev.tsubu.internal.store.Store;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Lets queries remove a few of the dead members that they meet. A member is left alone until it has been dead for a
 * timeout: a newer one may belong to a write in progress, which a fence from every reader would starve.
 */
final class Pruner<K, R> {
    private static final int REMEMBERED = 4096;
    private static final int AT_ONCE = 64;

    private final Store store;
    private final Leftovers<K, R> leftovers;
    // By entry id, which is random. A clash would only make a fence come early.
    private final Map<Long, Long> firstSeenMillis = new LinkedHashMap<>();

    Pruner(Rows<K, R> rows, Store store) {
        this.store = store;
        this.leftovers = new Leftovers<>(rows, store);
    }

    void prune(List<Entry> hits, Owners<K, R> owners, Call call) {
        try {
            List<Entry> dead = hits.stream().filter(hit -> !owners.holds(hit)).toList();
            if (!dead.isEmpty()) {
                leftovers.removeMembers(due(dead), owners, call);
            }
        } catch (MapperException e) {
            store.events()
                    .warn("A query could not remove dead index entries; they are removed later, in the background", e);
        }
    }

    private synchronized List<Entry> due(List<Entry> dead) {
        long now = store.settings().clock().millis();
        long timeout = store.settings().timeout().toMillis();
        List<Entry> due = new ArrayList<>();
        for (Entry entry : dead) {
            Long since = firstSeenMillis.get(entry.id());
            if (since == null) {
                remember(entry.id(), now, timeout);
            } else if (now - since >= timeout && due.size() < AT_ONCE) {
                firstSeenMillis.remove(entry.id());
                due.add(entry);
            }
        }
        return due;
    }

    private void remember(long id, long now, long timeout) {
        if (firstSeenMillis.size() == REMEMBERED) {
            Map.Entry<Long, Long> oldest = firstSeenMillis.entrySet().iterator().next();
            // A long run of dead members must not push out its own start before that is due.
            if (now - oldest.getValue() < 10 * timeout) {
                return;
            }
            firstSeenMillis.remove(oldest.getKey());
        }
        firstSeenMillis.put(id, now);
    }
}
