package dev.tsubu.redis.client.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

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
    private static final long MAX_BYTES = 8 * 1024 * 1024;

    private static final int OVERHEAD_BYTES = 112;

    private final Set<String> keys = new LinkedHashSet<>();
    private long bytes;

    /** Remembers a key, and returns whether it is new. */
    boolean add(byte[] key) {
        // Latin-1 takes each byte to one character, and a set of strings stays fast when their hashes collide.
        if (!keys.add(new String(key, ISO_8859_1))) {
            return false;
        }
        bytes += OVERHEAD_BYTES + key.length;
        for (Iterator<String> oldest = keys.iterator(); bytes > MAX_BYTES; oldest.remove()) {
            bytes -= OVERHEAD_BYTES + oldest.next().length();
        }
        return true;
    }
}
