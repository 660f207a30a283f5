package dev.tsubu.spi;

/** What a {@link Driver} can do beyond a plain get, put and delete. */
public enum Capability {
    /** {@link Write#ifAbsent()} is atomic. */
    INSERT,
    /** {@link Write#ifUnchanged} is atomic for a put. */
    COMPARE_AND_SET,
    /** {@link Write#ifUnchanged} is atomic for a delete. */
    COMPARE_AND_DELETE,
    /** {@link Write#expiringIn} takes effect in the same step as the put. */
    EXPIRY,
    /** {@link Write#keepingExpiry()} leaves a key's expiry as it is. */
    KEEP_EXPIRY,
    /** {@link Write#withFlags} is stored, and comes back as {@link Item#flags()}. */
    FLAGS,
    /** The driver implements {@link ScanSupport}. */
    SCAN,
    /** The driver implements {@link OrderedSetSupport}. */
    ORDERED_SETS,
    /** The driver implements {@link HistorySupport}. */
    HISTORY,
    /** The driver implements {@link AtomicSupport}. */
    ATOMIC_COMMIT,
    /** The driver implements {@link TouchSupport}. */
    TOUCH
}
