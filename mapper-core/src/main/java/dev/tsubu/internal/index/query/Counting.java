package dev.tsubu.internal.index.query;

import dev.tsubu.internal.index.CleanMarks;
import dev.tsubu.internal.index.definition.Entry;
import dev.tsubu.internal.index.query.OrderedFinder.Range;
import dev.tsubu.internal.store.Call;
import dev.tsubu.internal.store.Chunks;
import dev.tsubu.internal.store.Store;
import dev.tsubu.spi.OrderedSetSupport.Span;
import dev.tsubu.spi.OrderedSetSupport.Tally;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Counts or skips the rows of a range: by their members alone if the index is clean, else by checking each. For one call. */
final class Counting<K, R> {
    private static final long ALL = Long.MAX_VALUE;

    private final Group<K, R> group;
    private final Store store;
    private final Range range;
    private final Call call;

    Counting(Group<K, R> group, Range range, Call call) {
        this.group = group;
        this.store = group.store();
        this.range = range;
        this.call = call;
    }

    long rows() {
        return passRows(ALL).count();
    }

    long members() {
        group.catalog().requireReady(group.index(), call);
        Tally tally = ask(group.slices(range), ALL, null);
        return tally != null
                ? tally.count()
                : walk(ALL, this::positionsOfMembers).count();
    }

    /** Returns the rest of the range after its first {@code n} rows. */
    Range afterRows(long n) {
        if (n == 0) {
            return range;
        }
        byte[] last = passRows(n).last();
        return last == null ? Range.NONE : range.beyond(last);
    }

    private Passed passRows(long n) {
        Long mark = group.catalog().cleanMarkOf(group.index(), call);
        Passed passed = mark == null ? null : passIfClean(n, mark);
        return passed != null ? passed : walk(n, walk -> walk.nextPositions(call));
    }

    /** Returns null if the index has lost its mark. */
    private @Nullable Passed passIfClean(long n, long mark) {
        CleanMarks marks = group.catalog().cleanMarks();
        List<Slice> slices = group.slices(range);
        Tally tally = ask(slices, n, marks.key());
        if (tally == null) {
            Passed passed = walk(n, this::positionsOfOwners);
            return marks.holds(group.index(), mark, store.get(marks.key(), call), call) ? passed : null;
        }
        if (!marks.holds(group.index(), mark, tally.item(), call)) {
            return null;
        }
        byte[] nth = tally.nth();
        return new Passed(
                Math.min(n, tally.count()),
                nth == null ? null : slices.get(0).entryOf(nth).position());
    }

    /** Has the store count the members, and read a key after them. Returns null if they must be walked instead. */
    private @Nullable Tally ask(List<Slice> slices, long n, byte @Nullable [] key) {
        if (slices.size() == 1) {
            return store.ask(call, () -> store.sets().tally(slices.get(0).span(), n, key, call.deadline()));
        }
        if (n != ALL || group.overlaps()) {
            return null;
        }
        long total = 0;
        for (List<Span> part : Chunks.of(slices.stream().map(Slice::span).toList(), Chunks.DRIVER_LIMIT)) {
            call.nextBatch();
            Long count = store.ask(call, () -> store.sets().countAll(part, call.deadline()));
            if (count == null) {
                return null;
            }
            total += count;
        }
        return new Tally(total, null, key == null ? null : store.get(key, call));
    }

    private Passed walk(long n, Function<Walk<K, R>, List<byte[]>> nextWindow) {
        Walk<K, R> walk = new Walk<>(group, range, n);
        long count = 0;
        while (!walk.isDone()) {
            call.nextBatch();
            List<byte[]> positions = nextWindow.apply(walk);
            if (n - count <= positions.size()) {
                return new Passed(n, positions.get((int) (n - count - 1)));
            }
            count += positions.size();
        }
        return new Passed(count, null);
    }

    private List<byte[]> positionsOfMembers(Walk<K, R> walk) {
        return walk.nextMembers(call).stream().map(Entry::position).toList();
    }

    /** Gives a row once, though it may be listed under several of the group's values. */
    private List<byte[]> positionsOfOwners(Walk<K, R> walk) {
        Set<String> seen = new HashSet<>();
        return walk.nextMembers(call).stream()
                .filter(member -> seen.add(member.owner()))
                .map(Entry::position)
                .toList();
    }

    /**
     * How far a pass over up to n rows came.
     *
     * @param last the position of the nth row, or null if there are fewer
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Passed(long count, byte @Nullable [] last) {}
}
