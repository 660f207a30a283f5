package dev.tsubu.internal.index.query;

import dev.tsubu.Page;
import dev.tsubu.internal.index.definition.RowValues;
import dev.tsubu.internal.index.query.Walk.Found;
import dev.tsubu.internal.row.Rows;
import dev.tsubu.internal.store.Call;
import dev.tsubu.internal.store.Chunks;
import dev.tsubu.internal.store.Events;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the rows of some values of an ordered index: a window of members, then their rows, in two round trips. */
public final class OrderedFinder<K, R> {
    private static final int FIRST_STREAM_WINDOW = 100;

    private final Group<K, R> group;
    private final Events events;

    OrderedFinder(Group<K, R> group) {
        this.group = group;
        this.events = group.store().events();
    }

    public OrderedFinder<K, R> or(OrderedFinder<?, R> other) {
        if (!group.index().equals(other.group.index())) {
            throw new IllegalArgumentException("Only queries of one finder and one mapper can be joined by or, not "
                    + group.index().name() + " and this " + other.group.index().name());
        }
        return new OrderedFinder<>(group.plus(other.group.values()));
    }

    public OrderedFinder<K, R> among(Collection<?> sortValues) {
        NavigableSet<byte[]> sorts = new TreeSet<>(Arrays::compareUnsigned);
        for (Object value : sortValues) {
            sorts.add(sortBytes(Objects.requireNonNull(value, "A sort value given to among is null")));
        }
        return new OrderedFinder<>(group.among(sorts));
    }

    /** Returns whether it takes rows of any sort value. */
    public boolean isWhole() {
        return group.sorts() == null;
    }

    public Range between(Range range, @Nullable Object from, @Nullable Object toExclusive) {
        return new Range(
                from == null ? Range.ALL.from() : sortBytes(from),
                toExclusive == null ? null : sortBytes(toExclusive),
                range.descending());
    }

    public Stream<R> stream(Range range, long skip) {
        AtomicReference<@Nullable Walk<K, R>> started = new AtomicReference<>();
        return Chunks.stream(() -> {
                    Walk<K, R> known = started.get();
                    return known != null && known.isDone()
                            ? null
                            : events.call("query", null, call -> {
                                Walk<K, R> walk = known != null ? known : walk(range, skip, FIRST_STREAM_WINDOW, call);
                                started.set(walk);
                                call.nextBatch();
                                return walk.nextRows(call);
                            });
                })
                .map(found -> found.row().decode());
    }

    public Page<R> page(Range range, long skip, int n, @Nullable String cursor) {
        if (n < 1) {
            throw new IllegalArgumentException("A page has at least 1 row, not " + n);
        }
        Range rest = cursor == null ? range : range.beyond(Cursors.decode(group.name(), cursor));
        return events.call("query", null, call -> {
            // A cursor lies past the skipped rows. One row more than was asked for tells whether there is a next page.
            Walk<K, R> walk = walk(rest, cursor == null ? skip : 0, n + 1L, call);
            List<Found<K, R>> found = atLeast(n, walk, call);
            List<Found<K, R>> page = found.subList(0, Math.min(n, found.size()));
            boolean more = found.size() > n || !walk.isDone();
            return new Page<>(
                    page.stream().map(one -> one.row().decode()).toList(),
                    more ? Cursors.encode(group.name(), page.get(n - 1).position()) : null);
        });
    }

    public Optional<R> first(Range range, long skip) {
        return events.call(
                "query",
                null,
                call -> atLeast(1, walk(range, skip, 1, call), call).stream()
                        .findFirst()
                        .map(one -> one.row().decode()));
    }

    public long count(Range range) {
        return events.call("count", null, call -> count(range, call));
    }

    /** Counts as a part of another call. */
    public long count(Range range, Call call) {
        return new Counting<>(group, range, call).rows();
    }

    public long estimateCount(Range range) {
        return events.call("estimateCount", null, call -> new Counting<>(group, range, call).members());
    }

    private Walk<K, R> walk(Range range, long skip, long firstWindow, Call call) {
        return new Walk<>(group, new Counting<>(group, range, call).afterRows(skip), firstWindow);
    }

    /** Reads windows until they have given {@code n} distinct rows, or there are no more. */
    private List<Found<K, R>> atLeast(int n, Walk<K, R> walk, Call call) {
        Map<String, Found<K, R>> found = new LinkedHashMap<>();
        while (!walk.isDone() && found.size() < n) {
            call.nextBatch();
            walk.nextRows(call).forEach(one -> found.putIfAbsent(one.row().key().text(), one));
        }
        return List.copyOf(found.values());
    }

    @SuppressWarnings("unchecked") // Without an orderBy column, a query's bounds are keys.
    private byte[] sortBytes(Object bound) {
        byte[] byColumn = group.index().sortBytesOf(bound);
        Rows<K, R> rows = group.rows();
        return byColumn != null ? byColumn : RowValues.sortBytes(rows, rows.keyOf((K) bound));
    }

    /** The positions from one up to another, and the end to start at. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Range(byte[] from, byte @Nullable [] to, boolean descending) {
        public static final Range ALL = new Range(new byte[0], null, false);
        static final Range NONE = new Range(new byte[0], new byte[0], false);

        public Range downwards() {
            return new Range(from, to, true);
        }

        Comparator<byte[]> order() {
            Comparator<byte[]> upwards = Arrays::compareUnsigned;
            return descending ? upwards.reversed() : upwards;
        }

        boolean contains(byte[] position) {
            return Arrays.compareUnsigned(position, from) >= 0 && isBelowTop(position);
        }

        boolean isEmpty() {
            return !isBelowTop(from);
        }

        /** Returns the part that has one sort value. No sort value is a prefix of another, or starts with 0xff. */
        Range at(byte[] sort) {
            int length = sort.length;
            while (sort[length - 1] == (byte) 0xff) {
                length--;
            }
            byte[] next = Arrays.copyOf(sort, length);
            next[length - 1]++;
            return new Range(
                    Arrays.compareUnsigned(sort, from) > 0 ? sort : from, isBelowTop(next) ? next : to, descending);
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
}
