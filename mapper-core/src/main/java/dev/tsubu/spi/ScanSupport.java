package dev.tsubu.spi;

/** The part of a {@link Driver} that declares {@link Capability#SCAN}. */
public interface ScanSupport {
    /**
     * Walks the keys that start with {@code prefix}, which is literal text, in any order. Ordered sets are left out.
     *
     * <p>A key that is present throughout comes at least once. If the driver cannot keep that promise, it throws.
     */
    Batches<Scanned> scan(byte[] prefix);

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
