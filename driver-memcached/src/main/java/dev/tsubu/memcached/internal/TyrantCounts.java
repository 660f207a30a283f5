package dev.tsubu.memcached.internal;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tsubu.CorruptRowException;
import dev.tsubu.LimitExceededException;
import dev.tsubu.spi.Capability;
import dev.tsubu.spi.Deadline;
import dev.tsubu.spi.IncrementSupport;
import dev.tsubu.spi.Item;
import dev.tsubu.spi.Write;
import dev.tsubu.spi.WriteResult;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Counts on Tokyo Tyrant. Its increment stores 0 for a sum below 0, so a count is stored with an offset.
 *
 * <p>The increment is a read and a write under a lock that a delete does not take, so it can bring a deleted number back.
 * A count's key therefore holds only a random id, which names the key of its number, and a reset deletes the id.
 */
final class TyrantCounts extends CountView implements IncrementSupport {
    private static final long OFFSET = 1L << 62;
    // Racing adds check the same count, so together they can pass this. The offset has room for 46,000 of the largest.
    private static final long LIMIT = 100_000_000_000_000L;
    private static final Pattern ID = Pattern.compile("[0-9a-f-]{36}");

    TyrantCounts(MemcachedDriver driver) {
        super(driver);
    }

    @Override
    public Set<Capability> capabilities() {
        return Set.of();
    }

    @Override
    public long increment(byte[] key, long delta, long ttlMillis, Deadline deadline) {
        if (delta < -LIMIT || delta > LIMIT) {
            throw overLimit();
        }
        byte[] missing = null;
        while (true) {
            Item id = driver.get(key, deadline);
            if (id == null) {
                if (create(key, delta, deadline)) {
                    return delta;
                }
                continue;
            }
            byte[] numberKey = numberKey(key, id.value());
            // A number is stored before its id and deleted after it, so a reset explains only one miss.
            if (Arrays.equals(numberKey, missing)) {
                throw notACount();
            }
            Item number = driver.get(numberKey, deadline);
            if (number != null) {
                long count = countOf(number);
                if (Math.abs(count + delta) > Math.max(LIMIT, Math.abs(count))) {
                    throw overLimit();
                }
                Long sum = driver.increment(numberKey, delta, deadline);
                if (sum != null) {
                    return sum - OFFSET;
                }
            }
            missing = numberKey;
        }
    }

    @Override
    public List<@Nullable Item> getAll(List<byte[]> keys, Deadline deadline) {
        List<@Nullable Item> ids = driver.getAll(keys, deadline);
        List<byte[]> numberKeys = new ArrayList<>();
        for (int i = 0; i < keys.size(); i++) {
            Item id = ids.get(i);
            if (id != null) {
                numberKeys.add(numberKey(keys.get(i), id.value()));
            }
        }
        Iterator<@Nullable Item> numbers = driver.getAll(numberKeys, deadline).iterator();
        List<@Nullable Item> counts = new ArrayList<>();
        for (Item id : ids) {
            Item number = id == null ? null : numbers.next();
            counts.add(number == null ? null : new Item(digits(countOf(number)), 0, 0));
        }
        return counts;
    }

    /** Takes only deletes, since counters that have an increment write nothing else. */
    @Override
    public List<WriteResult> writeAll(List<Write> deletes, Deadline deadline) {
        return deletes.stream().map(delete -> reset(delete.key(), deadline)).toList();
    }

    private WriteResult reset(byte[] key, Deadline deadline) {
        Item id = driver.get(key, deadline);
        if (id == null) {
            return WriteResult.of(false);
        }
        boolean deleted = driver.write(Write.delete(key), deadline);
        if (deleted && isId(id.value())) {
            discard(numberKey(key, id.value()), deadline);
        }
        return WriteResult.of(deleted);
    }

    private boolean create(byte[] key, long count, Deadline deadline) {
        byte[] id = UUID.randomUUID().toString().getBytes(US_ASCII);
        byte[] numberKey = numberKey(key, id);
        driver.write(Write.put(numberKey, digits(OFFSET + count)), deadline);
        boolean won = driver.write(Write.put(key, id).ifAbsent(), deadline);
        if (!won) {
            discard(numberKey, deadline);
        }
        return won;
    }

    /** No id names this number, so a failure to delete it changes no count. */
    private void discard(byte[] numberKey, Deadline deadline) {
        driver.writeAll(List.of(Write.delete(numberKey)), deadline);
    }

    private static boolean isId(byte[] value) {
        return ID.matcher(new String(value, US_ASCII)).matches();
    }

    private static byte[] numberKey(byte[] key, byte[] id) {
        if (!isId(id)) {
            throw notACount();
        }
        return (new String(key, UTF_8) + ":" + new String(id, US_ASCII)).getBytes(UTF_8);
    }

    private static byte[] digits(long number) {
        return Long.toString(number).getBytes(US_ASCII);
    }

    private static long countOf(Item number) {
        try {
            return Long.parseLong(new String(number.value(), US_ASCII)) - OFFSET;
        } catch (NumberFormatException e) {
            throw notACount();
        }
    }

    private static CorruptRowException notACount() {
        return new CorruptRowException("the key holds something other than a count; reset removes it");
    }

    private static LimitExceededException overLimit() {
        return new LimitExceededException("on Tokyo Tyrant a count, and what is added to it, must be within " + LIMIT
                + " of 0. Nothing was added");
    }
}
