package dev.tsubu.drip.internal.log;

import static dev.tsubu.drip.internal.log.TagTable.NONE;

import java.util.function.LongConsumer;
import java.util.function.LongPredicate;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * All tags, or all live ones, in the order of their names: a search tree that is a heap by their hashes (a treap). Its
 * links lie in the tags' rows, so sorting takes no space.
 *
 * <p>Sorting costs more than the rest of an append, so it starts only when someone asks for the order. From then on it
 * is kept up as tags appear and die.
 */
final class SortedTags {
    private static final long UNASKED = 0;

    private final TagTable tags;
    private final boolean liveOnly;
    // The fields of a row that hold this tree's links.
    private final int left;
    private final int right;
    private long root;
    /** The tags below this one are sorted. */
    private long sortedEnd;

    /** Takes back what {@link #save} gave, or zeros. */
    SortedTags(TagTable tags, boolean liveOnly, LongSupplier saved) {
        this.tags = tags;
        this.liveOnly = liveOnly;
        left = liveOnly ? 2 : 0;
        right = left + 1;
        root = saved.getAsLong();
        sortedEnd = saved.getAsLong();
    }

    void save(LongConsumer out) {
        out.accept(root);
        out.accept(sortedEnd);
    }

    boolean isComplete() {
        return sortedEnd == tags.end();
    }

    /** Sorts in up to {@code limit} more tags. */
    void advance(int limit) {
        sortedEnd = sortedEnd == UNASKED ? 1 : sortedEnd;
        for (int i = 0; i < limit && !isComplete(); i++) {
            if (belongs(sortedEnd)) {
                root = insert(root, sortedEnd, tags.name(sortedEnd));
            }
            sortedEnd = tags.next(sortedEnd);
        }
    }

    /** Notes that a tag, perhaps a new one, has a new entry. */
    void changed(long tag, boolean wasLive) {
        if (tag == sortedEnd) {
            advance(1);
        } else if (liveOnly && tag < sortedEnd && wasLive != tags.isLive(tag)) {
            root = wasLive ? remove(root, tag, tags.name(tag)) : insert(root, tag, tags.name(tag));
        }
    }

    /** Notes that a tag is about to be removed from the table. */
    void removing(long tag) {
        if (tag < sortedEnd && belongs(tag)) {
            root = remove(root, tag, tags.name(tag));
        }
    }

    /** Visits the tags of a range until the visitor returns false, and returns whether it never did. */
    boolean walk(TagName from, @Nullable TagName toExclusive, boolean descending, LongPredicate visitor) {
        return walk(root, from, toExclusive, descending, visitor);
    }

    private boolean walk(
            long node, @Nullable TagName from, @Nullable TagName to, boolean descending, LongPredicate visitor) {
        if (node == NONE) {
            return true;
        }
        if (from != null && tags.compare(node, from) < 0) {
            return walk(tags.get(node, right), from, to, descending, visitor);
        }
        if (to != null && tags.compare(node, to) >= 0) {
            return walk(tags.get(node, left), from, to, descending, visitor);
        }
        return descending
                ? walk(tags.get(node, right), null, to, true, visitor)
                        && visitor.test(node)
                        && walk(tags.get(node, left), from, null, true, visitor)
                : walk(tags.get(node, left), from, null, false, visitor)
                        && visitor.test(node)
                        && walk(tags.get(node, right), null, to, false, visitor);
    }

    private boolean belongs(long tag) {
        return liveOnly ? tags.isLive(tag) : tags.count(tag) > 0;
    }

    /** Returns the new top of the subtree. */
    private long insert(long node, long tag, TagName name) {
        if (node == NONE) {
            link(tag, left, NONE);
            link(tag, right, NONE);
            return tag;
        }
        int side = tags.compare(node, name) < 0 ? right : left;
        long child = insert(tags.get(node, side), tag, name);
        if (child != tag || tags.hash(tag) <= tags.hash(node)) {
            link(node, side, child);
            return node;
        }
        int otherSide = left + right - side;
        link(node, side, tags.get(tag, otherSide));
        link(tag, otherSide, node);
        return tag;
    }

    /** Returns the new top of the subtree, which must hold the tag. */
    private long remove(long node, long tag, TagName name) {
        if (node == tag) {
            return join(tags.get(tag, left), tags.get(tag, right));
        }
        int side = tags.compare(node, name) < 0 ? right : left;
        link(node, side, remove(tags.get(node, side), tag, name));
        return node;
    }

    private long join(long lower, long upper) {
        if (lower == NONE || upper == NONE) {
            return lower == NONE ? upper : lower;
        }
        if (tags.hash(lower) > tags.hash(upper)) {
            link(lower, right, join(tags.get(lower, right), upper));
            return lower;
        }
        link(upper, left, join(lower, tags.get(upper, left)));
        return upper;
    }

    private void link(long node, int side, long child) {
        // Writing the same link again would send its page to the disk again.
        if (tags.get(node, side) != child) {
            tags.set(node, side, child);
        }
    }
}
