package dev.tsubu.internal.index.query;

import dev.tsubu.internal.index.definition.Entry;
import dev.tsubu.internal.index.query.OrderedFinder.Range;
import dev.tsubu.internal.store.Call;
import dev.tsubu.internal.store.Chunks;
import dev.tsubu.internal.store.Store;
import dev.tsubu.spi.OrderedSetSupport.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;

/** The members of a group's slices as one sequence in order. It reads each member once. For one thread. */
final class MergedSlices {
    private final Store store;
    private final List<Source> sources;
    private final Queue<Waiting> waiting;

    MergedSlices(Group<?, ?> group, Range range) {
        this.store = group.store();
        this.sources = group.slices(range).stream().map(Source::new).toList();
        this.waiting = new PriorityQueue<>(Comparator.comparing(Waiting::position, range.order()));
    }

    boolean isDone() {
        return waiting.isEmpty() && sources.stream().allMatch(source -> source.ended);
    }

    /** Returns the next {@code n} members, or all that are left, and any more that share the position of the last. */
    List<Entry> next(int n, Call call) {
        // Once every slice has n members waiting or has ended, none that is unread can be among the first n.
        List<Source> low = sources.stream()
                .filter(source -> !source.ended && source.waiting < n)
                .toList();
        for (List<Source> part : Chunks.of(low, Chunks.DRIVER_LIMIT)) {
            List<List<byte[]>> members = read(part, n, call);
            for (int i = 0; i < part.size(); i++) {
                add(part.get(i), members.get(i), n);
            }
        }
        List<Entry> taken = new ArrayList<>();
        byte[] last = null;
        while (!waiting.isEmpty()
                && (taken.size() < n || Arrays.equals(waiting.element().position(), last))) {
            Waiting first = waiting.remove();
            first.source().waiting--;
            taken.add(first.entry());
            last = first.position();
        }
        return taken;
    }

    private List<List<byte[]>> read(List<Source> part, int n, Call call) {
        List<Span> spans = part.stream().map(source -> source.unread.span()).toList();
        if (spans.size() == 1) {
            return List.of(read(spans.get(0), n, call));
        }
        call.nextBatch();
        List<List<byte[]>> members = store.ask(call, () -> store.sets().rangeAll(spans, n, call.deadline()));
        if (members == null) {
            members = new ArrayList<>();
            for (Span span : spans) {
                call.nextBatch();
                members.add(read(span, n, call));
            }
        }
        return members;
    }

    private List<byte[]> read(Span span, int n, Call call) {
        return store.ask(
                call,
                () -> store.sets()
                        .range(span.set(), span.from(), span.toExclusive(), span.descending(), n, call.deadline()));
    }

    private void add(Source source, List<byte[]> members, int asked) {
        byte[] last = null;
        for (byte[] member : members) {
            Entry entry = source.unread.entryOf(member);
            last = entry.position();
            waiting.add(new Waiting(entry, last, source));
        }
        source.waiting += members.size();
        if (last != null) {
            source.unread = source.unread.beyond(last);
        }
        source.ended = members.size() < asked || source.unread.range().isEmpty();
    }

    /** How far one slice has been read. */
    private static final class Source {
        Slice unread;
        int waiting;
        boolean ended;

        Source(Slice slice) {
            this.unread = slice;
        }
    }

    /** A member that was read and is not yet handed out. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Waiting(Entry entry, byte[] position, Source source) {}
}
