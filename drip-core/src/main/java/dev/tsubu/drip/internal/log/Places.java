package dev.tsubu.drip.internal.log;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.function.LongPredicate;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The segments that an index covers, and which ordinals each holds. With an entry's offset, that gives its record. */
final class Places {
    private final EntryTable entries;
    private List<Run> runs = new ArrayList<>();
    /** How much of the last segment is covered. */
    private int end;

    /** A segment holds the entries from an ordinal up to the next segment's first. */
    private record Run(Segment segment, long first) {}

    Places(EntryTable entries) {
        this.entries = entries;
    }

    void save(LongConsumer out) {
        out.accept(runs.size());
        for (int i = 0; i < runs.size(); i++) {
            out.accept(segment(i).id());
            out.accept(endIn(i));
            out.accept(runs.get(i).first());
        }
    }

    /** Takes back what {@link #save} gave, and returns whether it covers the start of a log with these segments. */
    boolean load(LongSupplier saved, List<Segment> segments) {
        long count = saved.getAsLong();
        boolean fits = count <= segments.size();
        for (int i = 0; fits && i < count; i++) {
            Segment segment = segments.get(i);
            long id = saved.getAsLong();
            end = (int) saved.getAsLong();
            runs.add(new Run(segment, saved.getAsLong()));
            fits = id == segment.id() && (i == count - 1 ? end <= segment.end() : end == segment.end());
        }
        return fits;
    }

    /** Returns the position of the last segment that is covered, or 0. */
    int last() {
        return Math.max(0, runs.size() - 1);
    }

    /** Returns the offset after the last record that is covered. */
    int end() {
        return end;
    }

    /** Makes this the segment of the records that follow, unless it is already. Empty ones must not be skipped. */
    void continueIn(Segment segment) {
        if (runs.isEmpty() || !segment(last()).equals(segment)) {
            runs.add(new Run(segment, entries.size()));
            end = 0;
        }
    }

    /** Adds the record that comes next, and returns its ordinal. */
    long add(LogRecord record) {
        entries.add(record.key(), end);
        end += record.length();
        return entries.size() - 1;
    }

    LogRecord read(long ordinal) {
        return segment(segmentOf(ordinal)).read(entries.offset(ordinal));
    }

    /** Returns whether the log has an intact record with this entry's key at its place. */
    boolean isInPlace(long ordinal) {
        LogRecord record = segment(segmentOf(ordinal)).find(entries.offset(ordinal));
        return record != null && record.key() == entries.key(ordinal);
    }

    /** Returns the position of the segment that holds an entry. */
    int segmentOf(long ordinal) {
        return (int) Search.count(runs.size(), i -> runs.get((int) i).first() <= ordinal) - 1;
    }

    /** Returns the ordinal that follows those of the segment at this position. */
    long ordinalAfter(int position) {
        return position == last() ? entries.size() : runs.get(position + 1).first();
    }

    long bytes() {
        long bytes = 0;
        for (int i = 0; i < runs.size(); i++) {
            bytes += endIn(i);
        }
        return bytes;
    }

    /** Returns the record that holds one of the {@link #bytes()}, or null if there are not that many. */
    @Nullable
    LogRecord readAround(long position) {
        long offset = position;
        for (int i = 0; i < runs.size(); i++) {
            if (offset < endIn(i)) {
                return segment(i).readAround((int) offset);
            }
            offset -= endIn(i);
        }
        return null;
    }

    /**
     * Moves to a layout in which new segments hold what is kept of some old ones, and returns how many entries are not.
     *
     * @param isDropped is asked about the keys of the old segments, in order
     */
    long moveTo(List<Segment> layout, LongPredicate isDropped) {
        Map<Segment, Long> firsts = new HashMap<>();
        runs.forEach(run -> firsts.put(run.segment(), run.first()));
        Iterator<Segment> copies = layout.stream()
                .filter(segment -> !firsts.containsKey(segment))
                .toList()
                .iterator();
        Set<Segment> staying = Set.copyOf(layout);
        Segment copy = null;
        int offset = 0;
        long dropped = 0;
        for (int i = 0; i < runs.size(); i++) {
            long after = staying.contains(segment(i)) ? 0 : ordinalAfter(i);
            for (long ordinal = runs.get(i).first(); ordinal < after; ordinal++) {
                if (entries.isDropped(ordinal)) {
                    continue;
                }
                if (isDropped.test(entries.key(ordinal))) {
                    entries.setOffset(ordinal, EntryTable.DROPPED);
                    dropped++;
                    continue;
                }
                if (copy == null || offset == copy.end()) {
                    copy = copies.next();
                    firsts.put(copy, ordinal);
                    offset = 0;
                }
                entries.setOffset(ordinal, offset);
                offset += copy.mapping().getInt(offset + LogRecord.LENGTH_AT);
            }
        }
        runs = new ArrayList<>();
        for (Segment segment : layout) {
            runs.add(new Run(segment, Objects.requireNonNull(firsts.get(segment))));
        }
        end = runs.isEmpty() ? 0 : segment(last()).end();
        return dropped;
    }

    private Segment segment(int position) {
        return runs.get(position).segment();
    }

    private int endIn(int position) {
        return position == last() ? end : segment(position).end();
    }
}
