package dev.tsubu.drip.internal.spi;

import dev.tsubu.drip.Drip;
import dev.tsubu.drip.Latest;
import dev.tsubu.drip.NewEntry;

/**
 * An entry to append, and how it gets its key: the greater of {@code at} and the last key + 1.
 *
 * @param entry the entry, with its conditions
 * @param at the least key that it takes, or {@link #CLOCK}
 * @param exact whether it takes no other key than {@code at}
 */
public record Append(NewEntry entry, long at, boolean exact) {
    /** As {@code at}: the backend's clock, in microseconds since 1970. */
    public static final long CLOCK = 0;

    /** The result when a condition did not hold. */
    public static final long REFUSED = 0;

    /** The result when an exact key is not past the last key, or the last key is the greatest. */
    public static final long NO_KEY = -1;

    /** Checks the key. */
    public Append {
        if (at < (exact ? 1 : CLOCK) || at > Drip.MAX_KEY) {
            throw new IllegalArgumentException("A key is from 1 to " + Drip.MAX_KEY + ", not " + at);
        }
    }

    /** Returns an append whose key comes from the clock. */
    public static Append now(NewEntry entry) {
        return new Append(entry, CLOCK, false);
    }

    /** Returns an append whose key is at least {@code at}. */
    public static Append after(long at, NewEntry entry) {
        return new Append(entry, Math.max(1, at), false);
    }

    /** Returns an append under exactly this key. */
    public static Append at(long key, NewEntry entry) {
        return new Append(entry, key, true);
    }

    /** Returns an upper bound on the bytes of its value, tags and conditions. */
    public long weight() {
        long bytes = entry.value().length;
        for (String tag : entry.tags()) {
            bytes += Tags.weight(tag);
        }
        for (Latest condition : entry.conditions()) {
            String tag = condition.tag();
            bytes += Long.BYTES + Tags.weight(tag == null ? "" : tag);
        }
        return bytes;
    }
}
