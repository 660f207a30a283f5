package dev.tsubu.drip;

import dev.tsubu.drip.internal.spi.Tags;
import java.util.LinkedHashSet;
import java.util.List;

/**
 * An entry to be written by {@link Drip#writeAll}, or in a {@link Bundle}.
 *
 * @param value its bytes, which must not change until the write returns
 * @param tags its tags; repeats collapse to the first
 * @param conditions what must all hold for it to be stored
 */
@SuppressWarnings("ArrayRecordComponent") // A carrier that is never compared.
public record NewEntry(byte[] value, List<String> tags, List<Latest> conditions) {
    /**
     * Creates an entry to be written.
     *
     * @throws IllegalArgumentException if a tag is malformed, or a limit of {@link Drip} is passed
     */
    public NewEntry {
        tags = List.copyOf(tags.size() > 1 ? new LinkedHashSet<>(tags) : tags);
        conditions = List.copyOf(conditions);
        checkLimit(value.length, Drip.MAX_VALUE_BYTES, "bytes");
        checkLimit(tags.size(), Drip.MAX_TAGS, "tags");
        checkLimit(conditions.size(), Drip.MAX_TAGS, "conditions");
        tags.forEach(Tags::check);
    }

    /** Returns an entry without conditions. */
    public static NewEntry of(byte[] value, String... tags) {
        return new NewEntry(value, List.of(tags), List.of());
    }

    /** Returns this entry with these conditions in place of its own. */
    public NewEntry ifLatest(Latest... newConditions) {
        return new NewEntry(value, tags, List.of(newConditions));
    }

    private static void checkLimit(int count, int limit, String what) {
        if (count > limit) {
            throw new IllegalArgumentException("An entry has at most " + limit + " " + what + ", not " + count);
        }
    }
}
