package dev.tsubu.redis.client.internal;

import java.nio.ByteBuffer;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * The keys that a scan gave last, in bounded memory.
 *
 * <p>Redis repeats keys when its hash table shrinks: the bucket at the cursor then also holds keys of the buckets just
 * before it. So a repeat follows its original by about as many keys as the factor by which the table shrank.
 */
final class RecentKeys {
    /** Holds about 60,000 short keys, or 2,000 of the longest that Tsubu writes. */
    static final long MAX_BYTES = 8 * 1024 * 1024;

    private static final int OVERHEAD_BYTES = 112;

    private final Set<ByteBuffer> keys = new LinkedHashSet<>();
    private long bytes;

    /** Remembers a key, and returns whether it is new. */
    boolean add(byte[] key) {
        if (!keys.add(ByteBuffer.wrap(key))) {
            return false;
        }
        bytes += OVERHEAD_BYTES + key.length;
        for (Iterator<ByteBuffer> oldest = keys.iterator(); bytes > MAX_BYTES; oldest.remove()) {
            bytes -= OVERHEAD_BYTES + oldest.next().remaining();
        }
        return true;
    }
}
