package dev.tsubu.spi;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A value as one read found it. The array is shared, not copied: nobody may change it. */
public final class Item {
    private final byte[] value;
    private final long token;
    private final int flags;
    private final @Nullable Instant expiresAt;

    /**
     * Creates an item.
     *
     * @param token what the driver needs back for {@link Write#ifUnchanged}, or 0 if it compares the bytes
     * @param flags the flags of the memcached protocol, or 0
     */
    public Item(byte[] value, long token, int flags) {
        this(value, token, flags, null);
    }

    private Item(byte[] value, long token, int flags, @Nullable Instant expiresAt) {
        this.expiresAt = expiresAt;
        this.value = value;
        this.token = token;
        this.flags = flags;
    }

    /** Returns this item with the time at which its key expires, which is {@link Instant#MAX} if it never does. */
    public Item expiringAt(Instant time) {
        return new Item(value, token, flags, time);
    }

    /** Returns the stored bytes. */
    public byte[] value() {
        return value;
    }

    /** Returns the driver's own mark of this state of the key. */
    public long token() {
        return token;
    }

    /** Returns the flags that were stored with the value. */
    public int flags() {
        return flags;
    }

    /**
     * Returns when the key expires by the system clock: {@link Instant#MAX} if never, or null if the read did not tell.
     *
     * @see Driver#getAllWithExpiry
     */
    public @Nullable Instant expiresAt() {
        return expiresAt;
    }
}
