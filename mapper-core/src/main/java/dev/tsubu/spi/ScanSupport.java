package dev.tsubu.spi;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The part of a {@link Driver} that declares {@link Capability#SCAN}. */
public interface ScanSupport {
    /**
     * Walks the keys that start with {@code prefix}, which is literal text, in any order. Ordered sets are left out.
     *
     * <p>A key that is present throughout comes at least once. If the driver cannot keep that promise, it throws.
     */
    Batches<Scanned> scan(byte[] prefix);

    /**
     * Walks as {@link #scan} does, for a caller that needs only the first {@code length} bytes of each value. The default
     * gives whole values.
     */
    default Batches<Peeked> scanStarts(byte[] prefix, int length) {
        Batches<Scanned> scan = scan(prefix);
        return deadline -> {
            List<Scanned> batch = scan.next(deadline);
            return batch == null
                    ? null
                    : batch.stream()
                            .map(found -> new Peeked(found.key(), found.item().value()))
                            .toList();
        };
    }

    /**
     * Returns, for up to 1,000 distinct keys and in their order, the milliseconds until each expires: 0 if it never
     * does, and null if it is absent. Index upkeep asks this about rows that have outlived their first expiry.
     *
     * <p>The default scans for each key. A driver should read the keys directly, in a pipeline.
     */
    default List<@Nullable Long> ttlMillis(List<byte[]> keys, Deadline deadline) {
        List<@Nullable Long> ttls = new ArrayList<>(keys.size());
        for (byte[] key : keys) {
            Long ttl = null;
            Batches<Scanned> scan = scan(key);
            for (List<Scanned> batch; ttl == null && (batch = scan.next(deadline)) != null; ) {
                for (Scanned found : batch) {
                    if (Arrays.equals(found.key(), key)) {
                        ttl = found.ttlMillis();
                    }
                }
            }
            ttls.add(ttl);
        }
        return ttls;
    }

    /** A key that {@link #scanStarts} found, and the start or all of its value. */
    @SuppressWarnings("ArrayRecordComponent") // A carrier that is never compared.
    record Peeked(byte[] key, byte[] start) {}

    /**
     * A key that a scan found.
     *
     * @param key the whole key
     * @param item its value, fit for {@link Write#ifUnchanged}
     * @param ttlMillis the time until it expires, or 0 if it never does
     */
    @SuppressWarnings("ArrayRecordComponent") // A carrier that is never compared.
    record Scanned(byte[] key, Item item, long ttlMillis) {}
}
