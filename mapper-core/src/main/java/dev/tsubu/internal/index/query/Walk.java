package dev.tsubu.internal.index.query;

import dev.tsubu.internal.index.Owners;
import dev.tsubu.internal.index.definition.Entry;
import dev.tsubu.internal.index.definition.Index;
import dev.tsubu.internal.index.query.OrderedFinder.Range;
import dev.tsubu.internal.row.Envelope;
import dev.tsubu.internal.row.StoredRow;
import dev.tsubu.internal.store.Call;
import dev.tsubu.internal.store.Chunks;
import dev.tsubu.internal.store.Store;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Goes through a range of a group, a window of members at a time. Each window is twice the last. For one thread. */
final class Walk<K, R> {
    private final Group<K, R> group;
    private final Store store;
    private final MergedSlices members;
    private Range left;
    private int window;
    private boolean done;

    Walk(Group<K, R> group, Range range, long firstWindow) {
        this.group = group;
        this.store = group.store();
        this.members = new MergedSlices(group, range);
        this.left = range;
        this.window = (int) Math.min(firstWindow, Chunks.DRIVER_LIMIT);
    }

    boolean isDone() {
        return done;
    }

    /** Returns the rows of the next window, in order. */
    List<Found<K, R>> nextRows(Call call) {
        Range range = left;
        List<Found<K, R>> found = read(nextMembers(call), range, call);
        found.sort(Comparator.comparing(Found::position, range.order()));
        return found;
    }

    /**
     * Returns the positions of the rows of the next window, in order. It reads only the end of each row, where the ids of
     * its entries are, and the whole row only if that does not name the member.
     */
    List<byte[]> nextPositions(Call call) {
        Range range = left;
        List<Entry> hits = nextMembers(call);
        Map<String, byte @Nullable []> ends = endsOfOwners(hits, call);
        Map<String, byte[]> positions = new HashMap<>();
        List<Entry> doubtful = new ArrayList<>();
        for (Entry hit : hits) {
            byte[] end = ends.get(hit.owner());
            if (end != null && Envelope.names(end, hit.index().id(), hit.id())) {
                positions.put(hit.owner(), hit.position());
            } else {
                doubtful.add(hit);
            }
        }
        read(doubtful, range, call).forEach(one -> positions.put(one.row().key().text(), one.position()));
        return positions.values().stream().sorted(range.order()).toList();
    }

    /** Returns the members of the next window, dead ones too. */
    List<Entry> nextMembers(Call call) {
        group.catalog().requireReady(group.index(), call);
        List<Entry> hits = members.next(window, call);
        done = members.isDone();
        if (!done) {
            left = left.beyond(hits.get(hits.size() - 1).position());
            window = Math.min(Chunks.DRIVER_LIMIT, window * 2);
        }
        return hits;
    }

    private Map<String, byte @Nullable []> endsOfOwners(List<Entry> hits, Call call) {
        Map<String, byte @Nullable []> ends = new HashMap<>();
        if (store.showsExpired(group.rows().model())) {
            return ends;
        }
        List<String> owners = hits.stream().map(Entry::owner).distinct().toList();
        List<byte[]> keys =
                owners.stream().map(owner -> group.rows().keyAt(owner).bytes()).toList();
        int length = Envelope.bytesOfEntryIds(
                group.catalog().declared().stream().map(Index::id).toList());
        List<byte @Nullable []> found = store.peekAll(keys, -length, call);
        for (int i = 0; i < owners.size(); i++) {
            ends.put(owners.get(i), found.get(i));
        }
        return ends;
    }

    /** Reads the owners of hits, and returns those that belong in the window that was last taken from {@code range}. */
    private List<Found<K, R>> read(List<Entry> hits, Range range, Call call) {
        Owners<K, R> owners = new Owners<>(group.rows(), store, hits, call);
        List<Found<K, R>> found = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        for (Entry hit : hits) {
            StoredRow<K, R> row = owners.rowOf(hit);
            if (row == null) {
                continue;
            }
            // A row goes where it belongs now, which need not be where its member was when that was read.
            for (Entry now : owners.current(hit)) {
                byte[] position = now.position();
                if (range.contains(position)
                        && (done || !left.contains(position))
                        && group.allows(position)
                        && seen.add(hit.owner())) {
                    found.add(new Found<>(position, row));
                }
            }
        }
        group.pruner().prune(hits, owners, call);
        return found;
    }

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Found<K, R>(byte[] position, StoredRow<K, R> row) {}
}
