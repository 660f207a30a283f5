package dev.tsubu.drip.internal.log;

import dev.tsubu.drip.Entry;
import dev.tsubu.drip.TagHead;
import dev.tsubu.drip.TagRange;
import dev.tsubu.drip.internal.spi.Page;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BooleanSupplier;
import java.util.function.LongConsumer;
import java.util.function.LongPredicate;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds records by key and by tag. It lies in mapped files, holds no values, and can be rebuilt from the segments. Not
 * thread-safe. Any call may throw {@link IndexDamage}, after which the index must be given up.
 *
 * <p>An entry's <em>ordinal</em> is its position among all entries that the index has been given. Dropping marks
 * entries and tags in place, which needs no disk space; the space that they take comes back with a new index.
 */
final class Index {
    /** About how many cells an entry takes, in the table of entries and in its tags' histories. */
    private static final int ENTRY_CELLS = 4;

    /** How many tags are sorted at a time, so that the first walk over many does not stall everyone else. */
    private static final int SORT_SLICE = 2048;

    private final IndexFiles files;
    private final EntryTable entries;
    private final Places places;
    private final TagTable tags;
    private final SortedTags allTags;
    private final SortedTags liveTags;
    private long deadCells;

    /** Takes back what {@link #save} gave, or zeros. The files and the places are still to be loaded. */
    Index(IndexFiles files, LongSupplier saved) {
        this.files = files;
        entries = new EntryTable(files.entries, files.blocks);
        places = new Places(entries);
        tags = new TagTable(files);
        allTags = new SortedTags(tags, false, saved);
        liveTags = new SortedTags(tags, true, saved);
        deadCells = saved.getAsLong();
    }

    static Index empty(Disk disk, Settings settings) {
        return new Index(
                new IndexFiles(disk, settings, ThreadLocalRandom.current().nextLong()), () -> 0);
    }

    void save(LongConsumer out) {
        allTags.save(out);
        liveTags.save(out);
        out.accept(deadCells);
    }

    IndexFiles files() {
        return files;
    }

    EntryTable entries() {
        return entries;
    }

    Places places() {
        return places;
    }

    /** Adds the record that follows the last one added, or starts a segment that it was told to continue in. */
    void add(LogRecord record) {
        long ordinal = places.add(record);
        boolean live = !record.isTombstone();
        for (TagName name : record.tagNames()) {
            long tag = tags.findOrAdd(name);
            boolean wasLive = tags.isLive(tag);
            tags.addEntry(tag, ordinal, live);
            allTags.changed(tag, wasLive);
            liveTags.changed(tag, wasLive);
        }
    }

    /**
     * Adds the records of a log that it lacks, and returns false if it was stopped.
     *
     * @param lastEnd how far to read the last segment
     * @param goOn is asked before each record
     */
    boolean catchUp(List<Segment> segments, int lastEnd, BooleanSupplier goOn) {
        for (int i = places.last(); i < segments.size(); i++) {
            Segment segment = segments.get(i);
            places.continueIn(segment);
            int end = i == segments.size() - 1 ? lastEnd : segment.end();
            while (places.end() < end) {
                if (!goOn.getAsBoolean()) {
                    return false;
                }
                add(segment.read(places.end()));
            }
        }
        return true;
    }

    @Nullable
    Entry fetch(long key) {
        long ordinal = entries.ordinalOf(key);
        return ordinal < 0 ? null : places.read(ordinal).toEntry();
    }

    /** Returns the entries with a tag, or all for null. It is valid until the index changes. */
    Selection select(@Nullable String name) {
        return select(name == null ? Selection.ALL : tags.find(TagName.of(name)));
    }

    boolean isSorted(boolean liveOnly) {
        return sorted(liveOnly).isComplete();
    }

    /** Brings {@link #isSorted} nearer by a slice of tags. */
    void sortSome(boolean liveOnly) {
        sorted(liveOnly).advance(SORT_SLICE);
    }

    /** Returns the first live tags of a range, up to the one with which their entries reach a size. They must be sorted. */
    Page<TagHead> liveHeads(TagRange range, int limit, long maxBytes) {
        List<TagHead> heads = new ArrayList<>();
        long[] bytes = {0};
        boolean reachedEnd = walk(liveTags, range, tag -> {
            Entry newest = places.read(tags.newestOrdinal(tag)).toEntry();
            heads.add(new TagHead(tags.name(tag).text(), newest));
            bytes[0] += newest.size();
            return heads.size() < limit && bytes[0] < maxBytes;
        });
        return new Page<>(Collections.unmodifiableList(heads), !reachedEnd);
    }

    /** Returns the first tag of a range, live or not, as a list of one or none. All tags must be sorted. */
    List<String> firstTag(TagRange range) {
        List<String> found = new ArrayList<>();
        walk(allTags, range, tag -> {
            found.add(tags.name(tag).text());
            return false;
        });
        return found;
    }

    /**
     * Returns whether a record that is about to be dropped is the newest of one of its tags.
     *
     * @throws IllegalArgumentException if an older entry of such a tag is to stay
     */
    boolean endsATag(LogRecord record, LongPredicate isDropped) {
        boolean ends = false;
        for (TagName name : record.tagNames()) {
            Selection tagged = select(tags.find(name));
            if (tagged.newestKey() == record.key()) {
                if (!tagged.allKeysMatch(isDropped)) {
                    throw new IllegalArgumentException("Cannot drop the newest entry of a tag and keep an older one");
                }
                ends = true;
            }
        }
        return ends;
    }

    /** Drops entries; see {@link Places#moveTo}. Reads no longer find a tag that is left without one. */
    void drop(List<Segment> layout, LongPredicate isDropped) {
        deadCells += ENTRY_CELLS * places.moveTo(layout, isDropped);
    }

    /** Removes those tags of a dropped record that are left without an entry, and wipes their names. */
    void removeEndedTags(LogRecord dropped) {
        for (TagName name : dropped.tagNames()) {
            long tag = tags.find(name);
            if (tag != TagTable.NONE && entries.isDropped(tags.newestOrdinal(tag))) {
                allTags.removing(tag);
                liveTags.removing(tag);
                tags.remove(tag);
                deadCells += tags.next(tag) - tag;
            }
        }
    }

    /** Returns whether a new index would be less than half as large. */
    boolean isMostlyDead() {
        return 2 * deadCells > ENTRY_CELLS * entries.size() + files.tags.size();
    }

    private Selection select(long tag) {
        return new Selection(places, entries, tags, tag);
    }

    private SortedTags sorted(boolean liveOnly) {
        return liveOnly ? liveTags : allTags;
    }

    private boolean walk(SortedTags sorted, TagRange range, LongPredicate visitor) {
        String to = range.toExclusive();
        return sorted.walk(
                TagName.of(range.from()),
                to == null ? null : TagName.of(to),
                range.descending(),
                tag -> entries.isDropped(tags.newestOrdinal(tag)) || visitor.test(tag));
    }
}
