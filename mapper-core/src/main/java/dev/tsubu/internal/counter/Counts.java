package dev.tsubu.internal.counter;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tsubu.ConflictException;
import dev.tsubu.CorruptRowException;
import dev.tsubu.LimitExceededException;
import dev.tsubu.MapperException;
import dev.tsubu.UnsupportedByStoreException;
import dev.tsubu.internal.commit.KeyLocks;
import dev.tsubu.internal.format.KeyText;
import dev.tsubu.internal.row.Rows;
import dev.tsubu.internal.store.Backoff;
import dev.tsubu.internal.store.Call;
import dev.tsubu.internal.store.Chunks;
import dev.tsubu.internal.store.Events;
import dev.tsubu.internal.store.Settings;
import dev.tsubu.internal.store.Store;
import dev.tsubu.spi.Capability;
import dev.tsubu.spi.CountViewSupport;
import dev.tsubu.spi.Driver;
import dev.tsubu.spi.IncrementSupport;
import dev.tsubu.spi.Item;
import dev.tsubu.spi.Write;
import dev.tsubu.spi.WriteResult;
import java.time.Clock;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The counts of one name. It adds by the store's own increment if the driver has one, and else by compare-and-set. */
public final class Counts {
    private final String prefix;
    private final long windowMillis;
    private final @Nullable IncrementSupport increments;
    private final Store store;
    private final Events events;
    private final Clock clock;
    private final KeyLocks locks;

    /** Refuses a store that cannot count. The locks are shared by all counters of a mapper. */
    public Counts(String name, @Nullable Duration window, Driver rows, Settings settings, KeyLocks locks) {
        if (name.isEmpty() || !KeyText.isWellFormed(name)) {
            throw new IllegalArgumentException("The name of counters must not be empty or hold an unpaired surrogate");
        }
        if (window != null && (window.isNegative() || window.isZero())) {
            throw new IllegalArgumentException("The window of counters '" + name + "' must be above zero");
        }
        Driver driver = rows instanceof CountViewSupport support ? support.countView() : rows;
        this.prefix = settings.namespace() + "#count:" + KeyText.escape(name) + ":";
        this.windowMillis = window == null ? 0 : Write.millisOf(window);
        this.increments = driver instanceof IncrementSupport support ? support : null;
        this.store = new Store(name, driver, settings);
        this.events = new Events("counters", name, settings);
        this.clock = settings.clock();
        this.locks = locks;
        if (increments == null) {
            require(Capability.COMPARE_AND_SET, name, driver);
            require(Capability.INSERT, name, driver);
        }
        if (window != null) {
            require(Capability.EXPIRY, name, driver);
        }
    }

    public long add(String key, long delta) {
        return events.call("add", key, call -> {
            byte[] stored = storedKey(key, call);
            if (increments == null) {
                return addByCompareAndSet(key, stored, delta, call);
            }
            try {
                return increments.increment(stored, delta, windowMillis, call.deadline());
            } catch (MapperException e) {
                throw call.explain(e);
            }
        });
    }

    public Map<String, Long> read(String operation, Collection<String> keys) {
        List<String> distinct = List.copyOf(new LinkedHashSet<>(keys));
        return events.call(operation, distinct.size() == 1 ? distinct.get(0) : null, call -> {
            Map<String, Long> counts = new LinkedHashMap<>();
            for (List<String> batch : Chunks.of(distinct, Chunks.BATCH)) {
                call.nextBatch();
                List<@Nullable Item> items = store.getAll(
                        batch.stream().map(key -> storedKey(key, call)).toList(), call);
                long now = clock.millis();
                for (int i = 0; i < batch.size(); i++) {
                    String key = batch.get(i);
                    counts.put(key, countOf(key, items.get(i), now, call).value());
                }
            }
            return Collections.unmodifiableMap(counts);
        });
    }

    public void reset(String key) {
        events.call("reset", key, call -> write(Write.delete(storedKey(key, call)), call));
    }

    private long addByCompareAndSet(String key, byte[] stored, long delta, Call call) {
        // Counts are hot, so this process's threads always take turns.
        Runnable unlock = locks.lock(prefix + key);
        try {
            Backoff backoff = store.backoff(call);
            do {
                Item read = store.get(stored, call);
                long now = clock.millis();
                Count before = countOf(key, read, now, call);
                long end = before.end() == Count.NEVER && windowMillis > 0 ? now + windowMillis : before.end();
                Count after = new Count(sum(before.value(), delta, key, call), end);
                Write put = after.toPut(stored, now);
                if (write(read == null ? put.ifAbsent() : put.ifUnchanged(read), call)) {
                    return after.value();
                }
            } while (backoff.pause());
        } finally {
            unlock.run();
        }
        throw new ConflictException(
                call.message("other writers won every race until the deadline. Nothing was added"), key, null);
    }

    private boolean write(Write write, Call call) {
        WriteResult result = store.writeAll(List.of(write), call).get(0);
        MapperException failure = result.failure();
        if (failure != null) {
            throw call.explain(failure);
        }
        return result.applied();
    }

    private byte[] storedKey(String key, Call call) {
        if (!KeyText.isWellFormed(key)) {
            throw new IllegalArgumentException(
                    call.message("the key holds an unpaired surrogate, which UTF-8 cannot store"));
        }
        byte[] stored = prefix.concat(KeyText.escape(key)).getBytes(UTF_8);
        if (stored.length > Rows.MAX_KEY_BYTES) {
            throw new LimitExceededException(
                    call.message("the key is over the limit of " + Rows.MAX_KEY_BYTES
                            + " bytes, escaped and with its prefix"),
                    key,
                    null);
        }
        return stored;
    }

    private void require(Capability need, String name, Driver driver) {
        if (!store.features().can(List.of(need))) {
            throw new UnsupportedByStoreException("Cannot use counters '" + name + "'"
                    + (windowMillis > 0 ? " with a window" : "") + ": the " + driver.name()
                    + " driver does not support " + need + " for counts; use memcached, Redis or Drip");
        }
    }

    private static Count countOf(String key, @Nullable Item read, long now, Call call) {
        Count count = read == null ? Count.NONE : Count.parse(read.value());
        if (count == null) {
            throw new CorruptRowException(
                    call.message("the key holds something other than a count; reset removes it"), key, null);
        }
        return count.end() <= now ? Count.NONE : count;
    }

    private static long sum(long count, long delta, String key, Call call) {
        try {
            return Math.addExact(count, delta);
        } catch (ArithmeticException e) {
            throw new LimitExceededException(
                    call.message("the count would overflow a long. Nothing was added"), key, e);
        }
    }
}
