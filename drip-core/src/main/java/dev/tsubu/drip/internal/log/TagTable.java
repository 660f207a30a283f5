package dev.tsubu.drip.internal.log;

import java.util.Iterator;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.IntUnaryOperator;

/**
 * Every tag, with the ordinals of its entries, in three lists of ints and no object for a tag.
 *
 * <p>A tag is known by the index of its row in {@code rows}: five fields, then its name. The row itself says where the
 * newest entry is, since most reads want that and each list that they visit costs a cache miss. The older ordinals lie
 * in {@code chunks}, in chunks of 2, 4, 8 and so on that never move, each led by the index of the one before.
 */
final class TagTable {
    static final int NONE = -1;

    private static final int COUNT = 0;
    private static final int LAST_CHUNK = 1;
    /** Twice the newest entry's ordinal, plus 1 if its value is not empty. */
    private static final int NEWEST = 2;

    private static final int NEWEST_OFFSET = 3;
    private static final int NAME_LENGTH = 4;
    private static final int NAME = 5;

    // Random, so that users' keys cannot be chosen to collide.
    private final long seed;
    private final IntList rows;
    private final IntList chunks;
    /** An open-addressed hash table of tag + 1, at most half full. */
    private IntList slots;

    private int tagCount;

    TagTable() {
        seed = ThreadLocalRandom.current().nextLong();
        rows = new IntList();
        chunks = new IntList();
        slots = IntList.of(new int[16]);
    }

    /** Takes back what {@link #save} gave. */
    TagTable(Iterator<IntList> saved) {
        IntList fields = saved.next();
        seed = fields.getLong(0);
        tagCount = fields.get(2);
        rows = saved.next();
        chunks = saved.next();
        slots = saved.next();
    }

    void save(List<IntList> parts) {
        IntList fields = new IntList();
        fields.addLong(seed);
        fields.add(tagCount);
        parts.addAll(List.of(fields, rows, chunks, slots));
    }

    /** Returns the size of the longest list. */
    int extent() {
        return Math.max(rows.size(), chunks.size());
    }

    /** Returns the tag that will be added next. Tags run from 0 to here by {@link #next}, oldest first. */
    int end() {
        return rows.size();
    }

    int next(int tag) {
        return tag + NAME + TagName.wordCount(rows.get(tag + NAME_LENGTH));
    }

    /** Returns the tag with this name, or {@link #NONE}. */
    int find(TagName name) {
        return slots.get(slotOf(name)) - 1;
    }

    int findOrAdd(TagName name) {
        int slot = slotOf(name);
        if (slots.get(slot) != 0) {
            return slots.get(slot) - 1;
        }
        int tag = rows.grow(NAME);
        rows.set(tag + NAME_LENGTH, name.length());
        for (int word : name.words()) {
            rows.add(word);
        }
        slots.set(slot, tag + 1);
        if (++tagCount > slots.size() / 2) {
            rehash();
        }
        return tag;
    }

    TagName name(int tag) {
        int length = rows.get(tag + NAME_LENGTH);
        int[] words = new int[TagName.wordCount(length)];
        for (int i = 0; i < words.length; i++) {
            words[i] = rows.get(tag + NAME + i);
        }
        return new TagName(words, length);
    }

    int compare(int tag, TagName name) {
        int length = rows.get(tag + NAME_LENGTH);
        int shared = Math.min(TagName.wordCount(length), name.words().length);
        for (int i = 0; i < shared; i++) {
            int word = rows.get(tag + NAME + i);
            if (word != name.words()[i]) {
                return Integer.compareUnsigned(word, name.words()[i]);
            }
        }
        return Integer.compare(length, name.length());
    }

    /** Returns whether the tag's newest value is not empty. */
    boolean isLive(int tag) {
        return (rows.get(tag + NEWEST) & 1) != 0;
    }

    /** Returns how many entries have the tag. */
    int count(int tag) {
        return rows.get(tag + COUNT);
    }

    /** Returns the ordinal of the tag's entry at this position, counted from its oldest. */
    int ordinal(int tag, int position) {
        int older = count(tag) - 1;
        if (position == older) {
            return newestOrdinal(tag);
        }
        int chunk = rows.get(tag + LAST_CHUNK);
        int wanted = chunkSize(position);
        for (int size = chunkSize(older - 1); size > wanted; size /= 2) {
            chunk = chunks.get(chunk);
        }
        return chunks.get(chunk + 1 + placeInChunk(position));
    }

    int newestOrdinal(int tag) {
        return rows.get(tag + NEWEST) >>> 1;
    }

    /** Returns the offset of the newest entry in its segment. */
    int newestOffset(int tag) {
        return rows.get(tag + NEWEST_OFFSET);
    }

    void addEntry(int tag, int ordinal, int offset, boolean live) {
        int count = count(tag);
        if (count > 0) {
            moveNewestToChunk(tag, count - 1);
        }
        rows.set(tag + COUNT, count + 1);
        rows.set(tag + NEWEST, 2 * ordinal + (live ? 1 : 0));
        rows.set(tag + NEWEST_OFFSET, offset);
    }

    /**
     * Returns a copy with only the entries that are kept, and the tags that still have one.
     *
     * @param offsets gives the new offset for a new ordinal
     */
    TagTable without(Dropped dropped, IntUnaryOperator offsets) {
        TagTable kept = new TagTable();
        for (int tag = 0; tag < end(); tag = next(tag)) {
            int copy = NONE;
            for (int position = 0; position < count(tag); position++) {
                int ordinal = ordinal(tag, position);
                if (!dropped.contains(ordinal)) {
                    copy = copy == NONE ? kept.findOrAdd(name(tag)) : copy;
                    int renumbered = dropped.renumber(ordinal);
                    int offset = position == count(tag) - 1 ? offsets.applyAsInt(renumbered) : 0;
                    kept.addEntry(copy, renumbered, offset, isLive(tag));
                }
            }
            if (copy != NONE && dropped.contains(newestOrdinal(tag))) {
                throw new IllegalArgumentException("Cannot drop the newest entry of a tag and keep an older one");
            }
        }
        return kept;
    }

    private void moveNewestToChunk(int tag, int position) {
        if (placeInChunk(position) == 0) {
            int chunk = chunks.grow(1 + chunkSize(position));
            chunks.set(chunk, rows.get(tag + LAST_CHUNK));
            rows.set(tag + LAST_CHUNK, chunk);
        }
        chunks.set(rows.get(tag + LAST_CHUNK) + 1 + placeInChunk(position), newestOrdinal(tag));
    }

    private static int chunkSize(int position) {
        return Integer.highestOneBit(position + 2);
    }

    private static int placeInChunk(int position) {
        return position + 2 - chunkSize(position);
    }

    /** Returns the slot that holds this name, or the free one where it belongs. */
    private int slotOf(TagName name) {
        int mask = slots.size() - 1;
        int slot = hash(name) & mask;
        while (slots.get(slot) != 0 && compare(slots.get(slot) - 1, name) != 0) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private void rehash() {
        IntList larger = new IntList();
        larger.grow(slots.size() * 2);
        int mask = larger.size() - 1;
        for (int tag = 0; tag < end(); tag = next(tag)) {
            int slot = hash(name(tag)) & mask;
            while (larger.get(slot) != 0) {
                slot = (slot + 1) & mask;
            }
            larger.set(slot, tag + 1);
        }
        slots = larger;
    }

    private int hash(TagName name) {
        long hash = mix(seed + name.length());
        for (int word : name.words()) {
            hash = mix(hash + word);
        }
        return (int) mix(hash);
    }

    private static long mix(long value) {
        long product = value * 0x9E3779B97F4A7C15L;
        return product ^ (product >>> Integer.SIZE);
    }
}
