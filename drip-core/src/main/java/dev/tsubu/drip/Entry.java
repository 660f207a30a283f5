package dev.tsubu.drip;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a stream. Entries are equal if their keys, bytes and tags are.
 *
 * @param key its place in the stream, from 1 to {@link Drip#MAX_KEY}
 * @param value its bytes; changing the array changes nothing in the store
 * @param tags its distinct tags, in the order written
 */
@SuppressWarnings("ArrayRecordComponent") // Compared by content, and not copied because values may be large.
public record Entry(long key, byte[] value, List<String> tags) {
    /** Creates an entry. */
    public Entry {
        Objects.requireNonNull(value, "value");
        tags = List.copyOf(tags);
    }

    /** Returns the bytes of its value, and of its tags in UTF-8. */
    public int size() {
        int size = value.length;
        for (String tag : tags) {
            size += tag.getBytes(UTF_8).length;
        }
        return size;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Entry that
                && key == that.key
                && Arrays.equals(value, that.value)
                && tags.equals(that.tags);
    }

    @Override
    public int hashCode() {
        return Long.hashCode(key);
    }

    @Override
    public String toString() {
        return "Entry[key=" + key + ", " + value.length + " bytes, tags=" + tags + "]";
    }
}
