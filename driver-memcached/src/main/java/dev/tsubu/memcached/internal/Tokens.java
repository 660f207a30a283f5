package dev.tsubu.memcached.internal;

import dev.tsubu.spi.Item;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Makes items' tokens from one connection's cas ids, and knows them again. memcached counts ids from 1 again after a
 * restart, so one from an earlier connection may by now belong to another value.
 */
final class Tokens {
    private static final int CAS_ID_BITS = 48;
    private static final AtomicInteger SERIAL = new AtomicInteger();

    private final long offset = (long) SERIAL.incrementAndGet() << CAS_ID_BITS;

    long of(long casId) {
        return casId + offset;
    }

    /** Returns whether the item is sure to have been read on this connection. */
    boolean isOwn(Item item) {
        return casIdOf(item) >>> CAS_ID_BITS == 0;
    }

    /** Returns the cas id of an item that was read on this connection. */
    long casIdOf(Item item) {
        return item.token() - offset;
    }
}
