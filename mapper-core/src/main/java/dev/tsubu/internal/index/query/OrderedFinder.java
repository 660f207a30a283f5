package dev.tsubu.internal.index.query;

import dev.tsubu.Page;
import dev.tsubu.internal.index.IndexCatalog;
import dev.tsubu.internal.index.Owners;
import dev.tsubu.internal.index.definition.Entry;
import dev.tsubu.internal.index.definition.Index;
import dev.tsubu.internal.index.definition.RowValues;
import dev.tsubu.internal.row.Rows;
import dev.tsubu.internal.row.StoredRow;
import dev.tsubu.internal.store.Call;
import dev.tsubu.internal.store.Chunks;
import dev.tsubu.internal.store.Store;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the rows of one value of an ordered index: a window of members, then their rows, in two round trips. */
public final class OrderedFinder<K, R> {
    private static final int FIRST_STREAM_WINDOW = 100;

    private final Rows<K, R> rows;
    private final Store store;
    private final IndexCatalog catalog;
    private final Pruner<K, R> pruner;
    private final Index index;
    private final String value;
    private final byte[] set;

    OrderedFinder(Rows<K, R> rows, Store store, IndexCatalog catalog, Pruner<K, R> pruner, Index index, String value) {
        this.rows = rows;
        this.store = store;
        this.catalog = catalog;
        this.pruner = pruner;
        this.index = index;
        this.value = value;
        this.set = index.keyOf(value);
    }

    public Range between(Range range, @Nullable Object from, @Nullable Object toExclusive) {
        return new Range(
                from == null ? Range.ALL.from() : sortBytes(from),
                toExclusive == null ? null : sortBytes(toExclusive),
                range.descending());
    }

    public Stream<R> stream(Range range) {
        Walk walk = new Walk(range, FIRST_STREAM_WINDOW);
        return Chunks.stream(() ->
                        walk.done ? null : store.events().call("query", null, call -> List.copyOf(walk.next(call))))
                .map(found -> found.row().decode());
    }

    public Page<R> page(Range range, int n, @Nullable String cursor) {
        if (n < 1) {
            throw new IllegalArgumentException("A page has at least 1 row, not " + n);
        }
        // One more than was asked for tells whether there is a next page.
        int window = Math.min(n, Chunks.DRIVER_LIMIT - 1) + 1;
        Walk walk = new Walk(cursor == null ? range : range.beyond(Cursors.decode(set, cursor)), window);
        return store.events().call("query", null, call -> {
            Map<String, Found<K, R>> found = new LinkedHashMap<>();
            while (!walk.done && found.size() < n) {
                call.nextBatch();
                walk.next(call).forEach(one -> found.putIfAbsent(one.row().key().text(), one));
            }
            List<Found<K, R>> page = found.values().stream().limit(n).toList();
            boolean more = found.size() > n || !walk.done;
            return new Page<>(
                    page.stream().map(one -> one.row().decode()).toList(),
                    more ? Cursors.encode(set, page.get(n - 1).position()) : null);
        });
    }

    @SuppressWarnings("unchecked") // Without an orderBy column, a query's bounds are keys.
    private byte[] sortBytes(Object bound) {
        byte[] byColumn = index.sortBytesOf(bound);
        return byColumn != null ? byColumn : RowValues.sortBytes(rows, rows.keyOf((K) bound));
    }

    /** The positions from one up to another, and the end to start at. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Range(byte[] from, byte @Nullable [] to, boolean descending) {
        public static final Range ALL = new Range(new byte[0], null, false);

        public Range downwards() {
            return new Range(from, to, true);
        }

        boolean contains(byte[] position) {
            return Arrays.compareUnsigned(position, from) >= 0 && isBelowTop(position);
        }

        boolean isEmpty() {
            return !isBelowTop(from);
        }

        /** Returns what is left after all members at a position, whatever their ids. */
        Range beyond(byte[] position) {
            if (descending) {
                return new Range(from, isBelowTop(position) ? position : to, true);
            }
            byte[] next = position.clone();
            // A position ends with a zero byte.
            next[next.length - 1] = 1;
            return new Range(Arrays.compareUnsigned(next, from) > 0 ? next : from, to, false);
        }

        private boolean isBelowTop(byte[] position) {
            return to == null || Arrays.compareUnsigned(position, to) < 0;
        }
    }

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Found<K, R>(byte[] position, StoredRow<K, R> row) {}

    private final class Walk {
        private Range left;
        private int window;
        boolean done;

        Walk(Range range, int window) {
            this.left = range;
            this.window = window;
        }

        /** Returns the rows of the next window, in order. */
        List<Found<K, R>> next(Call call) {
            catalog.requireReady(index, call);
            Range range = left;
            List<Entry> hits = range.isEmpty() ? List.of() : read(range, call);
            Owners<K, R> owners = new Owners<>(rows, store, hits, call);
            done = hits.size() < window;
            if (!done) {
                left = range.beyond(hits.get(hits.size() - 1).position());
                window = Math.min(Chunks.DRIVER_LIMIT, window * 2);
            }
            Comparator<byte[]> order = Arrays::compareUnsigned;
            Map<byte[], Found<K, R>> found = new TreeMap<>(range.descending() ? order.reversed() : order);
            for (Entry hit : hits) {
                // A row goes where it belongs now, which need not be where its member was when that was read.
                StoredRow<K, R> row = owners.rowOf(hit);
                for (Entry now : owners.current(hit)) {
                    byte[] position = now.position();
                    boolean inWindow = range.contains(position) && (done || !left.contains(position));
                    if (row != null && now.value().equals(value) && inWindow) {
                        found.put(position, new Found<>(position, row));
                    }
                }
            }
            pruner.prune(hits, owners, call);
            return new ArrayList<>(found.values());
        }

        private List<Entry> read(Range range, Call call) {
            List<byte[]> members = store.ask(
                    call,
                    () -> store.sets()
                            .range(set, range.from(), range.to(), range.descending(), window, call.deadline()));
            return members.stream()
                    .map(member -> Entry.ofMember(index, value, member))
                    .toList();
        }
    }
}
