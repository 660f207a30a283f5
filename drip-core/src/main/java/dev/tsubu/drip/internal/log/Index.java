package dev.tsubu.drip.internal.log;

import dev.tsubu.drip.TagRange;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds records by key and by tag. It holds no values, and all of it can be rebuilt from the segments. Not thread-safe.
 *
 * <p>An entry's <em>ordinal</em> is its position among all entries.
 */
final class Index {
    // Leaves room below the greatest size of a list for any one group of writes.
    private static final int MAX_INTS = 1 << 30;

    private final List<Segment> segments;
    private final IntList firstOrdinals;
    private final EntryTable entries;
    private final TagTable tags;
    private final SortedTags allTags;
    private final SortedTags liveTags;
    private long unsavedWork;

    Index() {
        segments = new ArrayList<>();
        firstOrdinals = new IntList();
        entries = new EntryTable(new IntList());
        tags = new TagTable();
        allTags = new SortedTags(tags, false);
        liveTags = new SortedTags(tags, true);
    }

    /** Takes back what {@link #save} gave when the index covered these segments. */
    Index(List<Segment> covered, Iterator<IntList> saved) {
        segments = new ArrayList<>(covered);
        firstOrdinals = saved.next();
        entries = new EntryTable(saved.next());
        tags = new TagTable(saved);
        allTags = new SortedTags(tags, false, saved.next());
        liveTags = new SortedTags(tags, true, saved.next());
    }

    /**
     * Copies an index without the dropped entries.
     *
     * @param layout the segments that hold the rest
     * @param newOffsets the offsets of the records in each of those that the old index does not know
     */
    Index(Index old, Dropped dropped, List<Segment> layout, Map<Segment, IntList> newOffsets) {
        segments = new ArrayList<>(layout);
        firstOrdinals = new IntList();
        entries = new EntryTable(new IntList());
        int from = 0;
        for (Segment segment : layout) {
            firstOrdinals.add(size());
            IntList offsets = newOffsets.get(segment);
            int count = offsets == null ? old.countIn(segment) : offsets.size();
            for (int i = 0; i < count; i++, from++) {
                while (dropped.contains(from)) {
                    from++;
                }
                entries.add(old.key(from), offsets == null ? old.offset(from) : offsets.get(i));
            }
        }
        tags = old.tags.without(dropped, entries::offset);
        allTags = old.allTags.copyFor(tags);
        liveTags = old.liveTags.copyFor(tags);
        markUnsaved();
    }

    void save(List<IntList> parts) {
        parts.add(firstOrdinals);
        parts.add(entries.rows());
        tags.save(parts);
        parts.add(allTags.save());
        parts.add(liveTags.save());
        unsavedWork = 0;
    }

    /** Returns how many entries and tags were indexed and sorted since the index was saved. */
    long unsavedWork() {
        return unsavedWork;
    }

    void markUnsaved() {
        unsavedWork = size();
    }

    List<Segment> segments() {
        return segments;
    }

    int size() {
        return entries.size();
    }

    boolean isFull() {
        return Math.max(entries.rows().size(), tags.extent()) >= MAX_INTS;
    }

    /** Makes this the segment of the records that follow, unless it is already. Empty ones must not be skipped. */
    void continueIn(Segment segment) {
        if (segments.isEmpty() || !segments.get(segments.size() - 1).equals(segment)) {
            segments.add(segment);
            firstOrdinals.add(size());
        }
    }

    void add(LogRecord record, int offset) {
        int ordinal = size();
        entries.add(record.key(), offset);
        boolean live = !record.isTombstone();
        for (TagName name : record.tagNames()) {
            int tag = tags.findOrAdd(name);
            boolean wasLive = tags.isLive(tag);
            tags.addEntry(tag, ordinal, offset, live);
            allTags.changed(tag, wasLive);
            liveTags.changed(tag, wasLive);
        }
        unsavedWork++;
    }

    long key(int ordinal) {
        return entries.key(ordinal);
    }

    /** Returns the ordinal of the entry with this key, or -1. */
    int ordinalOf(long key) {
        int ordinal = countThrough(key) - 1;
        return ordinal >= 0 && key(ordinal) == key ? ordinal : -1;
    }

    /** Returns how many entries have keys up to and including this one. */
    int countThrough(long key) {
        return size() > 0 && key >= key(size() - 1) ? size() : entries.countThrough(key);
    }

    Segment segmentOf(int ordinal) {
        return segments.get(Search.count(segments.size(), i -> firstOrdinals.get(i) <= ordinal) - 1);
    }

    int offset(int ordinal) {
        return entries.offset(ordinal);
    }

    LogRecord read(int ordinal) {
        return segmentOf(ordinal).read(offset(ordinal));
    }

    /** Returns the entries with a tag, or all for null. It is valid until the index changes. */
    Selection select(@Nullable String name) {
        return new Selection(this, tags, name == null ? Selection.ALL : tags.find(TagName.of(name)));
    }

    boolean isSorted(boolean liveOnly) {
        return sorted(liveOnly).isComplete();
    }

    /** Brings {@link #isSorted} nearer by up to {@code limit} tags. */
    void sortSome(boolean liveOnly, int limit) {
        unsavedWork += sorted(liveOnly).advance(limit);
    }

    /** Gives the first tags of a range, which must be {@linkplain #isSorted sorted}, each with its newest ordinal. */
    void walkTags(boolean liveOnly, TagRange range, int limit, ObjIntConsumer<String> visitor) {
        String to = range.toExclusive();
        IntList found = sorted(liveOnly)
                .walk(TagName.of(range.from()), to == null ? null : TagName.of(to), range.descending(), limit);
        for (int i = 0; i < found.size(); i++) {
            visitor.accept(tags.name(found.get(i)).text(), tags.newestOrdinal(found.get(i)));
        }
    }

    private SortedTags sorted(boolean liveOnly) {
        return liveOnly ? liveTags : allTags;
    }

    private int countIn(Segment segment) {
        int number = segments.indexOf(segment);
        return (number + 1 < segments.size() ? firstOrdinals.get(number + 1) : size()) - firstOrdinals.get(number);
    }
}
