package dev.tsubu.drip.internal.log;

/**
 * Every tag, with the ordinals of its entries.
 *
 * <p>A tag has a row of nine fields and then its name, and is known by the index of that row plus 1. Rows with the same
 * hash bucket form a chain. Each new tag adds one bucket and splits one chain (linear hashing), so the table never
 * stops to grow.
 */
final class TagTable {
    static final long NONE = 0;

    /** The first four fields are the links of the two {@link SortedTags}. */
    private static final int OLDER = 4;
    /** 0 once the tag is removed. */
    private static final int COUNT = 5;
    /** Twice the newest entry's ordinal, plus 1 if its value is not empty. */
    private static final int NEWEST = 6;

    private static final int NEXT_IN_CHAIN = 7;
    private static final int HASH_AND_LENGTH = 8;
    private static final int NAME = 9;
    private static final int LENGTH_BITS = 16;

    // Random, so that users' keys cannot be chosen to collide.
    private final long seed;
    private final Cells rows;
    private final Cells buckets;
    private final Histories histories;

    TagTable(IndexFiles files) {
        seed = files.id;
        rows = files.tags;
        buckets = files.buckets;
        histories = new Histories(files.histories);
    }

    /** Returns the tag that will be added next. Tags run from 1 to here by {@link #next}, oldest first. */
    long end() {
        return rows.size() + 1;
    }

    long next(long tag) {
        return tag + NAME + TagName.wordCount(length(tag));
    }

    /** Returns the tag with this name, or {@link #NONE}. */
    long find(TagName name) {
        return find(name, hash(name));
    }

    long findOrAdd(TagName name) {
        long hash = hash(name);
        long found = find(name, hash);
        if (found != NONE) {
            return found;
        }
        addBucket();
        long tag = rows.addZeros(NEXT_IN_CHAIN) + 1;
        rows.add(buckets.get(bucketOf(hash)));
        rows.add(hash << LENGTH_BITS | name.length());
        for (long word : name.words()) {
            rows.add(word);
        }
        buckets.set(bucketOf(hash), tag);
        return tag;
    }

    /** Removes a tag and wipes its name. Its row stays. */
    void remove(long tag) {
        long bucket = bucketOf(hash(tag));
        long before = buckets.get(bucket);
        if (before == tag) {
            buckets.set(bucket, get(tag, NEXT_IN_CHAIN));
        } else {
            while (get(before, NEXT_IN_CHAIN) != tag) {
                before = get(before, NEXT_IN_CHAIN);
            }
            set(before, NEXT_IN_CHAIN, get(tag, NEXT_IN_CHAIN));
        }
        int length = length(tag);
        for (int field = 0; field < NAME + TagName.wordCount(length); field++) {
            set(tag, field, field == HASH_AND_LENGTH ? length : 0);
        }
    }

    TagName name(long tag) {
        int length = length(tag);
        long[] words = new long[TagName.wordCount(length)];
        for (int i = 0; i < words.length; i++) {
            words[i] = get(tag, NAME + i);
        }
        return new TagName(words, length);
    }

    int compare(long tag, TagName name) {
        int length = length(tag);
        int shared = Math.min(TagName.wordCount(length), name.words().length);
        for (int i = 0; i < shared; i++) {
            long word = get(tag, NAME + i);
            if (word != name.words()[i]) {
                return Long.compare(word, name.words()[i]);
            }
        }
        return Integer.compare(length, name.length());
    }

    long hash(long tag) {
        return get(tag, HASH_AND_LENGTH) >>> LENGTH_BITS;
    }

    /** Returns whether the tag's newest value is not empty. */
    boolean isLive(long tag) {
        return (get(tag, NEWEST) & 1) != 0;
    }

    /** Returns how many entries have had the tag, dropped ones included. */
    long count(long tag) {
        return get(tag, COUNT);
    }

    /** Returns the ordinal of the tag's entry at this position, counted from its oldest. */
    long ordinal(long tag, long position) {
        long older = count(tag) - 1;
        return position == older ? newestOrdinal(tag) : histories.get(get(tag, OLDER), older, position);
    }

    long newestOrdinal(long tag) {
        return get(tag, NEWEST) >>> 1;
    }

    void addEntry(long tag, long ordinal, boolean live) {
        long count = count(tag);
        if (count > 0) {
            set(tag, OLDER, histories.add(get(tag, OLDER), count - 1, newestOrdinal(tag)));
        }
        set(tag, COUNT, count + 1);
        set(tag, NEWEST, 2 * ordinal + (live ? 1 : 0));
    }

    long get(long tag, int field) {
        return rows.get(tag - 1 + field);
    }

    void set(long tag, int field, long value) {
        rows.set(tag - 1 + field, value);
    }

    private int length(long tag) {
        return (int) get(tag, HASH_AND_LENGTH) & ((1 << LENGTH_BITS) - 1);
    }

    private long find(TagName name, long hash) {
        long tag = buckets.size() == 0 ? NONE : buckets.get(bucketOf(hash));
        while (tag != NONE && (hash(tag) != hash || compare(tag, name) != 0)) {
            tag = get(tag, NEXT_IN_CHAIN);
        }
        return tag;
    }

    private long bucketOf(long hash) {
        long half = Long.highestOneBit(buckets.size());
        long bucket = hash & (2 * half - 1);
        return bucket < buckets.size() ? bucket : bucket - half;
    }

    private void addBucket() {
        long added = buckets.addZeros(1);
        long split = added - Long.highestOneBit(added);
        long tag = buckets.get(split);
        buckets.set(split, NONE);
        while (tag != NONE) {
            long next = get(tag, NEXT_IN_CHAIN);
            long bucket = bucketOf(hash(tag));
            set(tag, NEXT_IN_CHAIN, buckets.get(bucket));
            buckets.set(bucket, tag);
            tag = next;
        }
    }

    private long hash(TagName name) {
        long hash = Cells.mix(seed + name.length());
        for (long word : name.words()) {
            hash = Cells.mix(hash + word);
        }
        return Cells.mix(hash) >>> Integer.SIZE;
    }
}
