package dev.tsubu.internal.counter;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.tsubu.spi.Write;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A stored count: its decimal digits, as Redis's own increment leaves them. Under compare-and-set, a space and the end of
 * its window follow, because memcached expires keys late and cannot keep an expiry across a write.
 *
 * @param end the epoch millisecond at which it ends, or {@link #NEVER}
 */
record Count(long value, long end) {
    static final long NEVER = Long.MAX_VALUE;
    static final Count NONE = new Count(0, NEVER);

    /** Returns null if the bytes are not a count. */
    static @Nullable Count parse(byte[] stored) {
        String[] numbers = new String(stored, US_ASCII).split(" ", 2);
        try {
            return new Count(Long.parseLong(numbers[0]), numbers.length == 1 ? NEVER : Long.parseLong(numbers[1]));
        } catch (NumberFormatException notACount) {
            return null;
        }
    }

    Write toPut(byte[] key, long now) {
        return end == NEVER
                ? Write.put(key, Long.toString(value).getBytes(US_ASCII))
                : Write.put(key, (value + " " + end).getBytes(US_ASCII)).expiringIn(Duration.ofMillis(end - now));
    }
}
