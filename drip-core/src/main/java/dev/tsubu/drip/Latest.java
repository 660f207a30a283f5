package dev.tsubu.drip;

import dev.tsubu.drip.internal.spi.Tags;
import org.jspecify.annotations.Nullable;

/**
 * The condition that an entry is still the newest under a tag.
 *
 * @param tag the tag, or null for all entries
 * @param key the entry's key, or 0 for "there is no such entry"
 */
public record Latest(@Nullable String tag, long key) {
    /**
     * Creates a condition.
     *
     * @throws IllegalArgumentException if the tag is malformed
     */
    public Latest {
        Tags.checkOptional(tag);
    }
}
