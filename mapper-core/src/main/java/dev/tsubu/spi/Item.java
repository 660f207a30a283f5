package dev.tsubu.spi;

/** A value as one read found it. The array is shared, not copied: nobody may change it. */
public final class Item {
    private final byte[] value;
    private final long token;
    private final int flags;

    /**
     * Creates an item.
     *
     * @param token what the driver needs back for {@link Write#ifUnchanged}, or 0 if it compares the bytes
     * @param flags the flags of the memcached protocol, or 0
     */
    public Item(byte[] value, long token, int flags) {
        this.value = value;
        this.token = token;
        this.flags = flags;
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
}
