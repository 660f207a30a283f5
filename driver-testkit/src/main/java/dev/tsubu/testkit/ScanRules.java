package dev.tsubu.testkit;

import static dev.tsubu.spi.Capability.COMPARE_AND_SET;
import static dev.tsubu.spi.Capability.EXPIRY;
import static dev.tsubu.spi.Capability.SCAN;
import static dev.tsubu.testkit.StoreUnderTest.drain;
import static dev.tsubu.testkit.StoreUnderTest.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.spi.Batches;
import dev.tsubu.spi.Item;
import dev.tsubu.spi.ScanSupport;
import dev.tsubu.spi.ScanSupport.Scanned;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Walking the keys under a prefix. */
abstract class ScanRules {
    private final StoreUnderTest store;

    ScanRules(StoreUnderTest store) {
        this.store = store;
    }

    @Test
    void scanFindsThePresentKeysOfItsPrefix() {
        if (store.refuses(SCAN)) {
            return;
        }
        List.of("a", "ab", "ab1", "ab:粒", "ab-deleted", "ac").forEach(name -> store.store(name, "of " + name));
        store.apply(store.delete("ab-deleted"));

        assertThat(names("ab")).containsOnly("ab", "ab1", "ab:粒");
        assertThat(scan("ab"))
                .allSatisfy(found -> assertThat(text(found.item().value())).isEqualTo("of " + store.name(found.key())));
        assertThat(names("none")).isEmpty();
    }

    @Test
    void prefixIsLiteralText() {
        if (store.refuses(SCAN)) {
            return;
        }
        List<String> prefixes = List.of("*", "?", "[a-z]", "[^", "\\", ".", "%", "{x}", "x");
        prefixes.forEach(prefix -> store.store(prefix + "1", "1"));

        assertThat(prefixes).allSatisfy(prefix -> assertThat(names(prefix)).containsOnly(prefix + "1"));
    }

    @Test
    void keyThatIsPresentThroughoutComesDespiteOtherWrites() {
        if (store.refuses(SCAN)) {
            return;
        }
        List<String> steady = IntStream.range(0, 2_000).mapToObj(i -> "k" + i).toList();
        for (List<String> half : List.of(steady.subList(0, 1_000), steady.subList(1_000, 2_000))) {
            store.applyAll(half.stream().map(name -> store.put(name, "old")).toList());
        }
        Random random = new Random(1);
        Batches<Scanned> batches = ((ScanSupport) store.driver).scan(store.key("k"));

        List<Scanned> found = drain(limit -> {
            String name = steady.get(random.nextInt(steady.size()));
            store.applyAll(List.of(store.put(name, "new"), store.put(name + "-added", "new")));
            List<Scanned> batch = batches.next(limit);
            store.apply(store.delete(name + "-added"));
            return batch;
        });

        Set<String> missing = new HashSet<>(steady);
        found.forEach(scanned -> missing.remove(store.name(scanned.key())));
        assertThat(missing).isEmpty();
    }

    @Test
    void scanGivesTheTimeLeftAndOmitsExpiredKeys() {
        if (store.refuses(SCAN, EXPIRY)) {
            return;
        }
        store.store("lasting", "1");
        store.apply(store.put("hour", "1").expiringIn(Duration.ofHours(1)));
        store.apply(store.put("expired", "1").expiringIn(Duration.ofMillis(1)));

        assertThat(scan("lasting").get(0).ttlMillis()).isZero();
        assertThat(scan("hour").get(0).ttlMillis()).isBetween(3_400_000L, 3_601_000L);
        Await.until("the scan omits an expired key", () -> scan("expired").isEmpty());
    }

    @Test
    void timeLeftIsToldForEachKeyInOrder() {
        if (store.refuses(SCAN, EXPIRY)) {
            return;
        }
        store.store("key-lasting", "1");
        store.apply(store.put("key-hour", "1").expiringIn(Duration.ofHours(1)));
        List<byte[]> keys = List.of(store.key("key-lasting"), store.key("key"), store.key("key-hour"));

        List<@Nullable Long> ttls = ((ScanSupport) store.driver).ttlMillis(keys, StoreUnderTest.deadline());

        assertThat(ttls).hasSize(3).startsWith(0L, null);
        assertThat(ttls.get(2)).isBetween(3_400_000L, 3_601_000L);
    }

    @Test
    void scannedItemIsFitForCompareAndSet() {
        if (store.refuses(SCAN, COMPARE_AND_SET)) {
            return;
        }
        store.store("a", "1");
        Item scanned = scan("a").get(0).item();

        assertThat(store.apply(store.put("a", "2").ifUnchanged(scanned))).isTrue();
        assertThat(store.apply(store.put("a", "3").ifUnchanged(scanned))).isFalse();
    }

    private List<Scanned> scan(String prefix) {
        return drain(((ScanSupport) store.driver).scan(store.key(prefix)));
    }

    private List<String> names(String prefix) {
        return scan(prefix).stream().map(found -> store.name(found.key())).toList();
    }
}
