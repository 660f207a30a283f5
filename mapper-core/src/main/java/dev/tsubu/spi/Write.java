package dev.tsubu.spi;

import java.time.Duration;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One atomic change of one key: a put or a delete, with its condition and its expiry.
 *
 * <p>Immutable. The arrays are shared, not copied: nobody may change them.
 */
public final class Write {
    private static final long KEEP = -1;
    // Longer than any store lives, and short enough to add to a clock's milliseconds.
    private static final Duration LONGEST = Duration.ofDays(365L * 100_000);

    private final byte[] key;
    private final byte @Nullable [] value;
    private final boolean onlyIfAbsent;
    private final @Nullable Item expected;
    private final long ttlMillis;
    private final int flags;

    private Write(
            byte[] key,
            byte @Nullable [] value,
            boolean onlyIfAbsent,
            @Nullable Item expected,
            long ttlMillis,
            int flags) {
        this.key = key;
        this.value = value;
        this.onlyIfAbsent = onlyIfAbsent;
        this.expected = expected;
        this.ttlMillis = ttlMillis;
        this.flags = flags;
    }

    /** Returns a write that stores {@code value}, which is never empty, and clears the key's expiry. */
    public static Write put(byte[] key, byte[] value) {
        return new Write(key, value, false, null, 0, 0);
    }

    /** Returns a write that removes the key. It counts as applied only if the key was present. */
    public static Write delete(byte[] key) {
        return new Write(key, null, false, null, 0, 0);
    }

    /** Returns this put, applied only if the key is absent. */
    public Write ifAbsent() {
        return new Write(key, value, true, null, ttlMillis, flags);
    }

    /** Returns this write, applied only if the key is present and still as a read found it. */
    public Write ifUnchanged(Item read) {
        return new Write(key, value, false, read, ttlMillis, flags);
    }

    /** Returns this put, with a key that expires after {@code ttl}, rounded up to at least a millisecond. */
    public Write expiringIn(Duration ttl) {
        return new Write(key, value, onlyIfAbsent, expected, millisOf(ttl), flags);
    }

    /** Returns a time to live as drivers are given it: rounded up, at least 1, and small enough to add to a clock. */
    public static long millisOf(Duration ttl) {
        return ttl.compareTo(LONGEST) > 0
                ? LONGEST.toMillis()
                : Math.max(1, ttl.plusNanos(999_999).toMillis());
    }

    /** Returns this put, which must be {@link #ifUnchanged}, leaving the key's expiry as it is. */
    public Write keepingExpiry() {
        return new Write(key, value, onlyIfAbsent, expected, KEEP, flags);
    }

    /** Returns this put, with flags of the memcached protocol. */
    public Write withFlags(int newFlags) {
        return new Write(key, value, onlyIfAbsent, expected, ttlMillis, newFlags);
    }

    /** Returns the key. */
    public byte[] key() {
        return key;
    }

    /** Returns the value to store, or null for a delete. */
    public byte @Nullable [] value() {
        return value;
    }

    /** Returns whether the key must be absent. */
    public boolean onlyIfAbsent() {
        return onlyIfAbsent;
    }

    /** Returns the read that must still hold, or null if there is none. */
    public @Nullable Item expected() {
        return expected;
    }

    /** Returns the time until the key expires, or 0 if this write sets no expiry. */
    public long ttlMillis() {
        return Math.max(0, ttlMillis);
    }

    /** Returns whether the key's expiry stays as it is. */
    public boolean keepsExpiry() {
        return ttlMillis == KEEP;
    }

    /** Returns the flags to store. */
    public int flags() {
        return flags;
    }

    /** Returns what a driver must be able to do to apply this write. */
    public Set<Capability> needs() {
        Set<Capability> needs = EnumSet.noneOf(Capability.class);
        if (onlyIfAbsent) {
            needs.add(Capability.INSERT);
        }
        if (expected != null) {
            needs.add(value == null ? Capability.COMPARE_AND_DELETE : Capability.COMPARE_AND_SET);
        }
        if (ttlMillis != 0) {
            boolean known = !keepsExpiry() || (expected != null && expected.expiresAt() != null);
            needs.add(known ? Capability.EXPIRY : Capability.KEEP_EXPIRY);
        }
        if (flags != 0) {
            needs.add(Capability.FLAGS);
        }
        return needs;
    }
}
