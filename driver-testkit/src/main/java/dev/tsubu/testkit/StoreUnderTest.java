package dev.tsubu.testkit;

import static dev.tsubu.spi.Capability.COMPARE_AND_DELETE;
import static dev.tsubu.spi.Capability.COMPARE_AND_SET;
import static dev.tsubu.spi.Capability.EXPIRY;
import static dev.tsubu.spi.Capability.FLAGS;
import static dev.tsubu.spi.Capability.HISTORY;
import static dev.tsubu.spi.Capability.INSERT;
import static dev.tsubu.spi.Capability.KEEP_EXPIRY;
import static dev.tsubu.spi.Capability.ORDERED_SETS;
import static dev.tsubu.spi.Capability.SCAN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.MapperException;
import dev.tsubu.UnsupportedByStoreException;
import dev.tsubu.spi.AtomicSupport;
import dev.tsubu.spi.Batches;
import dev.tsubu.spi.Capability;
import dev.tsubu.spi.Commit;
import dev.tsubu.spi.Deadline;
import dev.tsubu.spi.Driver;
import dev.tsubu.spi.HistorySupport;
import dev.tsubu.spi.Item;
import dev.tsubu.spi.OrderedSetSupport;
import dev.tsubu.spi.ScanSupport;
import dev.tsubu.spi.TouchSupport;
import dev.tsubu.spi.Write;
import dev.tsubu.spi.WriteResult;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One test's driver, with a key prefix of the test's own and short forms of the driver's calls. */
final class StoreUnderTest {
    final Driver driver;
    final String namespace = "tsubu-contract/" + UUID.randomUUID().toString().substring(24) + "/";

    StoreUnderTest(Driver driver) {
        this.driver = driver;
    }

    static Deadline deadline() {
        return Deadline.after(Await.PATIENCE);
    }

    static byte[] bytes(String text) {
        return text.getBytes(UTF_8);
    }

    static String text(byte[] bytes) {
        return new String(bytes, UTF_8);
    }

    static <T> List<T> drain(Batches<T> batches) {
        List<T> all = new ArrayList<>();
        for (List<T> batch = batches.next(deadline()); batch != null; batch = batches.next(deadline())) {
            all.addAll(batch);
        }
        return all;
    }

    byte[] key(String name) {
        return bytes(namespace + "raw:" + name);
    }

    String name(byte[] key) {
        assertThat(key).startsWith(key(""));
        return text(Arrays.copyOfRange(key, key("").length, key.length));
    }

    Write put(String name, String value) {
        return Write.put(key(name), bytes(value));
    }

    Write delete(String name) {
        return Write.delete(key(name));
    }

    boolean apply(Write write) {
        return driver.write(write, deadline());
    }

    /** Applies a batch, in which no write may fail, and returns which writes were applied. */
    List<Boolean> applyAll(List<Write> writes) {
        List<WriteResult> results = driver.writeAll(writes, deadline());
        assertThat(results)
                .hasSameSizeAs(writes)
                .allSatisfy(result -> assertThat(result.failure()).isNull());
        return results.stream().map(WriteResult::applied).toList();
    }

    /** Stores a value, and returns it as read back. */
    Item store(String name, String value) {
        assertThat(apply(put(name, value))).as("result of a plain put").isTrue();
        return item(name);
    }

    Item item(String name) {
        return requireNonNull(driver.get(key(name), deadline()), "A stored key reads as absent");
    }

    @Nullable
    String value(String name) {
        Item item = driver.get(key(name), deadline());
        return item == null ? null : text(item.value());
    }

    /** Returns the time that a present key has left, to the nearest hour; 0 if it never expires. */
    long hoursLeft(String name) {
        List<@Nullable Long> millis = ((ScanSupport) driver).ttlMillis(List.of(key(name)), deadline());
        return Duration.ofMillis(requireNonNull(millis.get(0))).plusMinutes(30).toHours();
    }

    void awaitExpiry(String name) {
        Await.until("the key '" + name + "' expires", () -> value(name) == null);
    }

    boolean declares(Capability capability) {
        return driver.capabilities().contains(capability);
    }

    /** Returns whether any of the capabilities is undeclared, having asserted that the driver then refuses its use. */
    boolean refuses(Capability... capabilities) {
        List<Capability> undeclared =
                Stream.of(capabilities).filter(wanted -> !declares(wanted)).toList();
        undeclared.forEach(this::assertRefused);
        return !undeclared.isEmpty();
    }

    /** Asserts that a write throws, alone and in a batch, and that the key {@code name} stays as it was. */
    void assertFails(Write write, String name, Class<? extends MapperException> failure) {
        String before = value(name);
        assertThatThrownBy(() -> apply(write)).isInstanceOf(failure).hasMessageNotContaining(namespace);
        assertThatThrownBy(() -> {
                    MapperException result =
                            driver.writeAll(List.of(write), deadline()).get(0).failure();
                    if (result != null) {
                        throw result;
                    }
                })
                .isInstanceOf(failure);
        assertThat(value(name)).isEqualTo(before);
    }

    private void assertRefused(Capability capability) {
        Item read = store("refused", "old");
        Write put = put("refused", "new");
        switch (capability) {
            case INSERT -> assertRefused(put.ifAbsent());
            case COMPARE_AND_SET -> assertRefused(put.ifUnchanged(read));
            case COMPARE_AND_DELETE -> assertRefused(delete("refused").ifUnchanged(read));
            case EXPIRY -> assertRefused(put.expiringIn(Duration.ofHours(1)));
            case KEEP_EXPIRY -> assertRefused(put.ifUnchanged(read).keepingExpiry());
            case FLAGS -> assertRefused(put.withFlags(1));
            case SCAN -> assertRefused(ScanSupport.class, scans -> drain(scans.scan(key(""))));
            case ORDERED_SETS -> assertRefused(OrderedSetSupport.class, sets -> drain(sets.scanSets(key(""))));
            case HISTORY -> assertRefused(HistorySupport.class, history -> history.horizon(deadline()));
            case ATOMIC_COMMIT -> assertRefused(AtomicSupport.class, this::commitNothing);
            case TOUCH ->
                assertRefused(
                        TouchSupport.class, touch -> touch.getAndTouch(key("k"), 1, bytes("-"), false, deadline()));
        }
        apply(delete("refused"));
    }

    private void commitNothing(AtomicSupport atomic) {
        assertThat(atomic.isAtomic(key(""))).isFalse();
        Commit nothing = new Commit(List.of(), List.of(), List.of(), List.of());
        MapperException failure =
                atomic.commitAll(List.of(nothing), deadline()).get(0).failure();
        if (failure != null) {
            throw failure;
        }
    }

    private void assertRefused(Write write) {
        assertFails(write, "refused", UnsupportedByStoreException.class);
    }

    // One class may serve stores of different abilities, so implementing the interface is not yet a fault.
    private <T> void assertRefused(Class<T> support, Consumer<T> use) {
        assertThat(driver)
                .as("a driver that does not declare %s", support.getSimpleName())
                .satisfiesAnyOf(
                        plain -> assertThat(plain).isNotInstanceOf(support),
                        able -> assertThatThrownBy(() -> use.accept(support.cast(able)))
                                .isInstanceOf(UnsupportedByStoreException.class));
    }
}
