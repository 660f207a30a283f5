package dev.tsubu.cli.store;

import dev.tsubu.spi.Item;

/**
 * A row that is not decoded.
 *
 * @param key what follows {@code model:} in its key
 * @param expiresAt milliseconds since 1970, {@link #NEVER} or {@link #UNKNOWN}
 */
public record RawRow(String key, Item item, long expiresAt) {
    public static final long NEVER = Long.MAX_VALUE;

    /** The store or the file did not tell. When such a row is written, its schema decides. */
    public static final long UNKNOWN = Long.MIN_VALUE;

    public RawRow(String key, byte[] value, long expiresAt) {
        this(key, new Item(value, 0, 0), expiresAt);
    }

    public byte[] value() {
        return item.value();
    }
}
