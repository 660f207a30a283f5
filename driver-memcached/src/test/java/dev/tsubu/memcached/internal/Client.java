package dev.tsubu.memcached.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.spi.Deadline;
import dev.tsubu.spi.Driver;
import dev.tsubu.spi.Item;
import dev.tsubu.spi.StoreUri;
import dev.tsubu.spi.Write;
import dev.tsubu.spi.WriteResult;
import dev.tsubu.testkit.TestServer;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A driver with short forms of its calls, on text and with a generous deadline. */
record Client(Driver driver) implements AutoCloseable {
    static Client open(String uri) {
        return new Client(new MemcachedProvider().open(StoreUri.parse(uri), Clock.systemUTC()));
    }

    static String uriOf(TestServer... servers) {
        return Stream.of(servers).map(server -> "127.0.0.1:" + server.port()).collect(joining(",", "memcached://", ""));
    }

    static Deadline patient() {
        return Deadline.after(Duration.ofSeconds(30));
    }

    static Deadline brief() {
        return Deadline.after(Duration.ofMillis(500));
    }

    static byte[] bytes(String text) {
        return text.getBytes(UTF_8);
    }

    static List<String> keys(int count) {
        return IntStream.range(0, count).mapToObj(i -> "k:" + i).toList();
    }

    static Write put(String key, String value) {
        return Write.put(bytes(key), bytes(value));
    }

    static Write delete(String key) {
        return Write.delete(bytes(key));
    }

    boolean write(Write write) {
        return driver.write(write, patient());
    }

    List<WriteResult> writeAll(List<Write> writes) {
        return driver.writeAll(writes, patient());
    }

    /** Stores a value, and returns it as read back. */
    Item store(String key, String value) {
        assertThat(write(put(key, value))).isTrue();
        return item(key);
    }

    /** Stores each key as its own value. */
    void storeAll(List<String> keys) {
        assertThat(writeAll(keys.stream().map(key -> put(key, key)).toList())).allMatch(WriteResult::applied);
    }

    Item item(String key) {
        return driver.get(bytes(key), patient());
    }

    String value(String key) {
        return text(item(key));
    }

    List<String> values(List<String> keys) {
        return driver.getAll(keys.stream().map(Client::bytes).toList(), patient()).stream()
                .map(Client::text)
                .toList();
    }

    private static String text(Item item) {
        return item == null ? null : new String(item.value(), UTF_8);
    }

    @Override
    public void close() {
        driver.close();
    }
}
