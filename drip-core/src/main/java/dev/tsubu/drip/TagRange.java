package dev.tsubu.drip;

import dev.tsubu.drip.internal.spi.Tags;
import org.jspecify.annotations.Nullable;

/**
 * A range of tags in code point order, and the direction in which to walk it. It is empty unless {@code from} is below
 * {@code toExclusive}.
 *
 * @param from the inclusive lower bound; empty for none
 * @param toExclusive the upper bound, or null for none
 * @param descending whether the walk starts at the high end
 */
public record TagRange(String from, @Nullable String toExclusive, boolean descending) {
    /**
     * Creates a range.
     *
     * @throws IllegalArgumentException if a bound holds an unpaired surrogate, or is longer than any that can matter
     */
    public TagRange {
        Tags.checkBound(from);
        if (toExclusive != null) {
            Tags.checkBound(toExclusive);
        }
    }

    /** Returns the tags that start with {@code prefix}, ascending. The empty prefix gives all tags. */
    public static TagRange prefix(String prefix) {
        int end = prefix.length();
        while (end > 0) {
            int last = prefix.codePointBefore(end);
            end -= Character.charCount(last);
            if (last < Character.MAX_CODE_POINT) {
                int next = last + 1 == Character.MIN_SURROGATE ? Character.MAX_SURROGATE + 1 : last + 1;
                return new TagRange(prefix, prefix.substring(0, end) + Character.toString(next), false);
            }
        }
        return new TagRange(prefix, null, false);
    }

    /** Returns this range, walked the other way. */
    public TagRange reversed() {
        return new TagRange(from, toExclusive, !descending);
    }

    /** Returns what is left of the walk after {@code tag}, a tag of this range: the next page. */
    public TagRange after(String tag) {
        return descending ? new TagRange(from, tag, true) : new TagRange(tag + '\0', toExclusive, false);
    }
}
