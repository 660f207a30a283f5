package dev.tsubu.memcached.internal;

import static java.util.Objects.requireNonNull;

import dev.tsubu.StoreUnavailableException;
import dev.tsubu.spi.Write;
import dev.tsubu.spi.WriteResult;
import org.jspecify.annotations.Nullable;

/** A write, its key as the server knows it, and what has become of it so far. */
final class PendingWrite {
    private final Write write;
    private final byte[] key;
    private @Nullable WriteResult result;

    PendingWrite(Write write, byte[] key) {
        this.write = write;
        this.key = key;
    }

    Write write() {
        return write;
    }

    byte[] key() {
        return key;
    }

    /** Returns whether the write may be sent: it has no result yet, or is known to have changed nothing. */
    boolean isOpen() {
        return result == null || result.failure() instanceof StoreUnavailableException;
    }

    void settle(WriteResult outcome) {
        result = outcome;
    }

    WriteResult result() {
        return requireNonNull(result);
    }
}
