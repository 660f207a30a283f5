package dev.tsubu.drip.internal.spi;

import dev.tsubu.drip.Drip;
import org.jspecify.annotations.Nullable;

/** The rules for tags. */
public final class Tags {
    // A bound may be a tag with a character added, or with its last one raised.
    private static final int MAX_BOUND_BYTES = Drip.MAX_TAG_BYTES + 4;

    private Tags() {}

    /** Throws {@link IllegalArgumentException} unless an entry can have this tag. */
    public static void check(String tag) {
        if (tag.isEmpty()) {
            throw new IllegalArgumentException("A tag cannot be empty");
        }
        checkText(tag, Drip.MAX_TAG_BYTES);
    }

    /** Checks the tag of a query, where null means all entries. */
    public static void checkOptional(@Nullable String tag) {
        if (tag != null) {
            check(tag);
        }
    }

    /** Checks text that is only compared with tags, and so may be empty. */
    public static void checkBound(String bound) {
        checkText(bound, MAX_BOUND_BYTES);
    }

    /** Returns an upper bound on the bytes of a tag and its length. */
    public static int weight(String tag) {
        return Integer.BYTES + Math.min(3 * tag.length(), Drip.MAX_TAG_BYTES);
    }

    private static void checkText(String text, int maxBytes) {
        int bytes = 0;
        int i = 0;
        while (i < text.length()) {
            int point = text.codePointAt(i);
            if (point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE) {
                throw new IllegalArgumentException("A tag has an unpaired surrogate at index " + i);
            }
            bytes += point < 0x80 ? 1 : point < 0x800 ? 2 : point < 0x10000 ? 3 : 4;
            if (bytes > maxBytes) {
                throw new IllegalArgumentException("A tag has at most " + Drip.MAX_TAG_BYTES + " bytes in UTF-8");
            }
            i += Character.charCount(point);
        }
    }
}
