package dev.tsubu.drip.internal.log;

import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All tags, or all live ones, in the order of their names: a sorted list cut into blocks.
 *
 * <p>Sorting costs more than the rest of an append, so it starts only when someone asks for the order. From then on,
 * and across checkpoints, it is kept up as tags appear and die.
 */
final class SortedTags {
    private static final int BLOCK = 256;
    private static final int UNASKED = -1;

    private final TagTable tags;
    private final boolean liveOnly;
    /** None is empty. */
    private final List<Block> blocks = new ArrayList<>();
    /** The tags below this one are sorted. */
    private int sortedEnd = UNASKED;

    SortedTags(TagTable tags, boolean liveOnly) {
        this.tags = tags;
        this.liveOnly = liveOnly;
    }

    /** Takes back what {@link #save} gave. */
    SortedTags(TagTable tags, boolean liveOnly, IntList saved) {
        this(tags, liveOnly);
        sortedEnd = saved.get(0);
        for (int i = 1; i < saved.size(); i++) {
            addLast(saved.get(i));
        }
    }

    IntList save() {
        IntList saved = IntList.of(sortedEnd);
        blocks.forEach(block -> saved.addAll(IntBuffer.wrap(block.tags, 0, block.size)));
        return saved;
    }

    /** Returns this order for a table with some of the tags. An unfinished one starts afresh. */
    SortedTags copyFor(TagTable fewer) {
        SortedTags copy = new SortedTags(fewer, liveOnly);
        if (isComplete()) {
            copy.sortedEnd = fewer.end();
            for (Block block : blocks) {
                Arrays.stream(block.tags, 0, block.size)
                        .map(tag -> fewer.find(tags.name(tag)))
                        .filter(tag -> tag != TagTable.NONE)
                        .forEach(copy::addLast);
            }
        }
        return copy;
    }

    boolean isComplete() {
        return sortedEnd == tags.end();
    }

    /** Sorts in up to {@code limit} more tags, and returns how many. */
    int advance(int limit) {
        sortedEnd = Math.max(0, sortedEnd);
        int count = 0;
        for (; count < limit && !isComplete(); count++) {
            if (!liveOnly || tags.isLive(sortedEnd)) {
                insert(sortedEnd);
            }
            sortedEnd = tags.next(sortedEnd);
        }
        return count;
    }

    /** Notes that a tag, perhaps a new one, has a new entry. */
    void changed(int tag, boolean wasLive) {
        if (tag == sortedEnd) {
            advance(1);
        } else if (liveOnly && tag < sortedEnd && wasLive != tags.isLive(tag)) {
            if (wasLive) {
                remove(tag);
            } else {
                insert(tag);
            }
        }
    }

    /** Returns the first tags of a range. The order must be {@linkplain #isComplete() complete}. */
    IntList walk(TagName from, @Nullable TagName toExclusive, boolean descending, int limit) {
        IntList found = new IntList();
        if (blocks.isEmpty()) {
            return found;
        }
        Place low = placeOf(from);
        Place high = toExclusive == null
                ? new Place(blocks.size() - 1, blocks.get(blocks.size() - 1).size)
                : placeOf(toExclusive);
        for (int i = 0; i <= high.block() - low.block() && found.size() < limit; i++) {
            int number = descending ? high.block() - i : low.block() + i;
            Block block = blocks.get(number);
            int start = number == low.block() ? low.index() : 0;
            int end = number == high.block() ? high.index() : block.size;
            for (int j = 0; j < end - start && found.size() < limit; j++) {
                found.add(block.tags[descending ? end - 1 - j : start + j]);
            }
        }
        return found;
    }

    private void addLast(int tag) {
        if (blocks.isEmpty() || blocks.get(blocks.size() - 1).size == BLOCK) {
            blocks.add(new Block());
        }
        Block last = blocks.get(blocks.size() - 1);
        last.insert(last.size, tag);
    }

    private void insert(int tag) {
        if (blocks.isEmpty()) {
            addLast(tag);
            return;
        }
        Place place = placeOf(tags.name(tag));
        Block block = blocks.get(place.block());
        if (block.size < BLOCK) {
            block.insert(place.index(), tag);
            return;
        }
        Block upper = new Block();
        System.arraycopy(block.tags, BLOCK / 2, upper.tags, 0, BLOCK / 2);
        blocks.add(place.block() + 1, upper);
        upper.size = BLOCK / 2;
        block.size = BLOCK / 2;
        insert(tag);
    }

    private void remove(int tag) {
        Place place = placeOf(tags.name(tag));
        Block block = blocks.get(place.block());
        block.size--;
        System.arraycopy(block.tags, place.index() + 1, block.tags, place.index(), block.size - place.index());
        if (block.size == 0) {
            blocks.remove(place.block());
        }
    }

    /** Returns where a name is, or would be inserted. */
    private Place placeOf(TagName name) {
        int number = Math.max(0, Search.count(blocks.size(), i -> tags.compare(blocks.get(i).tags[0], name) <= 0) - 1);
        Block block = blocks.get(number);
        return new Place(number, Search.count(block.size, i -> tags.compare(block.tags[i], name) < 0));
    }

    private record Place(int block, int index) {}

    private static final class Block {
        final int[] tags = new int[BLOCK];
        int size;

        void insert(int index, int tag) {
            System.arraycopy(tags, index, tags, index + 1, size - index);
            tags[index] = tag;
            size++;
        }
    }
}
