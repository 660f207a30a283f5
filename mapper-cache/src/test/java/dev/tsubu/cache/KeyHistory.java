package dev.tsubu.cache;

import static dev.tsubu.cache.Fixtures.PROMISED_LAG;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;

/** The numbered writes of one key, from which it follows what a read may return. One thread writes, and any may check. */
final class KeyHistory {
    /** By the moment from which a write must be seen. */
    private final NavigableMap<Long, Long> own = new ConcurrentSkipListMap<>(Map.of(Long.MIN_VALUE, 0L));

    private final NavigableMap<Long, Long> foreign = new ConcurrentSkipListMap<>(own);
    private final Map<Long, Long> expiredAt = new ConcurrentHashMap<>();
    private volatile long lastToRemove;

    /** Comes before a write that deletes the row, or lets it expire. */
    void mayRemove(long write) {
        lastToRemove = write;
    }

    void finished(long write, boolean isOwn) {
        (isOwn ? own : foreign).put(System.nanoTime() + (isOwn ? 0 : PROMISED_LAG.toNanos()), write);
    }

    /** Comes after a write whose row lives no longer than this. */
    void expires(long write, Duration life) {
        // Redis counts in whole milliseconds.
        expiredAt.put(write, System.nanoTime() + life.plusMillis(3).toNanos());
    }

    void check(String key, long readStart, Optional<Price> found) {
        long oldest = Math.max(
                own.floorEntry(readStart).getValue(),
                foreign.floorEntry(readStart).getValue());
        long write = found.map(Price::cents).orElse(lastToRemove);
        assertThat(write).as("the write behind %s of %s", found, key).isGreaterThanOrEqualTo(oldest);
        if (found.isPresent()) {
            assertThat(expiredAt.getOrDefault(write, Long.MAX_VALUE))
                    .as("the expiry of %s", found)
                    .isGreaterThan(readStart);
        }
    }
}
