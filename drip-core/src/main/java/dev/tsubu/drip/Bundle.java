package dev.tsubu.drip;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Entries that are stored all together or not at all, under keys that follow each other. No reader, crash or power cut
 * finds some of them stored and others not. Immutable.
 */
public final class Bundle {
    /** The greatest {@link #size()}, 32 MiB. */
    public static final int MAX_BYTES = 32 << 20;

    /** Covers what any backend adds to a value, a tag or a condition. */
    private static final int PART_BYTES = 64;

    private final List<Latest> conditions;
    private final List<NewEntry> entries;
    private final int size;

    private Bundle(List<Latest> conditions, List<NewEntry> entries) {
        this.conditions = List.copyOf(conditions);
        this.entries = List.copyOf(entries);
        long bytes = 0;
        for (Latest condition : this.conditions) {
            bytes += sizeOf(condition.tag());
        }
        for (NewEntry entry : this.entries) {
            if (!entry.conditions().isEmpty()) {
                throw new IllegalArgumentException("An entry of a bundle has no conditions: give them to the bundle");
            }
            bytes += PART_BYTES + entry.value().length;
            for (String tag : entry.tags()) {
                bytes += sizeOf(tag);
            }
        }
        if (bytes > MAX_BYTES) {
            throw new IllegalArgumentException("A bundle has at most " + MAX_BYTES + " bytes, not " + bytes);
        }
        size = (int) bytes;
    }

    /**
     * Returns a bundle.
     *
     * @param conditions what must all hold just before it is stored, of any tags
     * @param entries in order. With none, the bundle only checks its conditions at one moment
     * @throws IllegalArgumentException if it is too large, or an entry has conditions of its own
     */
    public static Bundle of(List<Latest> conditions, List<NewEntry> entries) {
        return new Bundle(conditions, entries);
    }

    /** Returns what must hold. */
    public List<Latest> conditions() {
        return conditions;
    }

    /** Returns the entries, in order. */
    public List<NewEntry> entries() {
        return entries;
    }

    /** Returns the bytes of its values, its tags and the tags of its conditions, plus 64 for each of those. */
    public int size() {
        return size;
    }

    private static int sizeOf(@Nullable String tag) {
        return PART_BYTES + (tag == null ? 0 : tag.getBytes(UTF_8).length);
    }
}
