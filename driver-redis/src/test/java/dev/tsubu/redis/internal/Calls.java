package dev.tsubu.redis.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import dev.tsubu.spi.AtomicSupport;
import dev.tsubu.spi.Batches;
import dev.tsubu.spi.Commit;
import dev.tsubu.spi.Committed;
import dev.tsubu.spi.Deadline;
import dev.tsubu.spi.Driver;
import dev.tsubu.spi.Item;
import dev.tsubu.spi.OrderedSetSupport.Member;
import dev.tsubu.spi.ScanSupport;
import dev.tsubu.spi.StoreUri;
import dev.tsubu.spi.Write;
import dev.tsubu.testkit.TestServer;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import redis.clients.jedis.Jedis;

/** Calls of a driver in terms of text, with deadlines that a healthy server always meets. */
final class Calls {
    private Calls() {}

    static Driver open(String uri) {
        return new RedisProvider().open(StoreUri.parse(uri), Clock.systemUTC());
    }

    /** Returns a plain client, to look at a server or to disturb it. */
    static Jedis admin(TestServer server) {
        return new Jedis("127.0.0.1", server.port(), 60_000);
    }

    static Deadline patient() {
        return Deadline.after(Duration.ofSeconds(60));
    }

    static Deadline brief() {
        return Deadline.after(Duration.ofMillis(300));
    }

    static byte[] bytes(String text) {
        return text.getBytes(UTF_8);
    }

    static String text(Item item) {
        return item == null ? null : new String(item.value(), UTF_8);
    }

    static Write write(String key, String value) {
        return Write.put(bytes(key), bytes(value));
    }

    static void put(Driver driver, String key, String value) {
        driver.write(write(key, value), patient());
    }

    static String get(Driver driver, String key) {
        return text(driver.get(bytes(key), patient()));
    }

    static Member member(String set, String member) {
        return new Member(bytes(set), bytes(member));
    }

    static Committed commit(Driver driver, Commit commit) {
        return ((AtomicSupport) driver).commitAll(List.of(commit), patient()).get(0);
    }

    static Committed commit(Driver driver, Write... writes) {
        return commit(driver, new Commit(List.of(), List.of(writes), List.of(), List.of()));
    }

    /** Adds 1 to a stored number by compare-and-set, and returns whether that was applied. */
    static boolean increment(Driver driver, String key) {
        Item read = driver.get(bytes(key), patient());
        return driver.write(
                write(key, Integer.toString(Integer.parseInt(text(read)) + 1)).ifUnchanged(read), patient());
    }

    /** Stores {@code count} keys, each with itself as its value, and returns them. */
    static List<String> fill(Driver driver, String prefix, int count) {
        List<String> keys = IntStream.range(0, count).mapToObj(i -> prefix + i).toList();
        for (int from = 0; from < count; from += 1_000) {
            List<String> batch = keys.subList(from, Math.min(count, from + 1_000));
            driver.writeAll(batch.stream().map(key -> write(key, key)).toList(), patient());
        }
        return keys;
    }

    static List<String> getAll(Driver driver, List<String> keys) {
        return driver.getAll(keys.stream().map(Calls::bytes).toList(), patient()).stream()
                .map(Calls::text)
                .toList();
    }

    static Batches<ScanSupport.Scanned> scan(Driver driver, String prefix) {
        return ((ScanSupport) driver).scan(bytes(prefix));
    }

    static List<String> keys(List<ScanSupport.Scanned> batch) {
        return batch.stream().map(row -> new String(row.key(), UTF_8)).toList();
    }

    /** Returns the keys that remain in a scan. */
    static List<String> drain(Batches<ScanSupport.Scanned> scan) {
        List<String> keys = new ArrayList<>();
        for (var batch = scan.next(patient()); batch != null; batch = scan.next(patient())) {
            keys.addAll(keys(batch));
        }
        return keys;
    }

    /** Returns every key of a server, with a dump of its value. */
    static Map<String, String> contents(Jedis server) {
        return server.keys("*").stream()
                .collect(toMap(key -> key, key -> HexFormat.of().formatHex(server.dump(key))));
    }

    /** Returns the number after {@code label} in the server's INFO, or 0 if there is no such label. */
    static long statistic(Jedis server, String label) {
        Matcher number = Pattern.compile(Pattern.quote(label) + "(\\d+)").matcher(server.info("everything"));
        return number.find() ? Long.parseLong(number.group(1)) : 0;
    }

    static void await(BooleanSupplier condition) {
        Deadline deadline = patient();
        while (!condition.getAsBoolean()) {
            if (deadline.hasPassed()) {
                throw new AssertionError("The condition did not come true within a minute");
            }
            LockSupport.parkNanos(2_000_000);
        }
    }
}
