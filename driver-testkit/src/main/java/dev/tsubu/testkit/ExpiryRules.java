package dev.tsubu.testkit;

import static dev.tsubu.spi.Capability.COMPARE_AND_DELETE;
import static dev.tsubu.spi.Capability.COMPARE_AND_SET;
import static dev.tsubu.spi.Capability.EXPIRY;
import static dev.tsubu.spi.Capability.INSERT;
import static dev.tsubu.spi.Capability.KEEP_EXPIRY;
import static dev.tsubu.testkit.StoreUnderTest.deadline;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.LimitExceededException;
import dev.tsubu.spi.Deadline;
import dev.tsubu.spi.Item;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Keys that expire, in real time. Few tests check much each, because every one of them has to wait. */
abstract class ExpiryRules {
    private static final Duration SHORT = Duration.ofMillis(500);

    private final StoreUnderTest store;

    ExpiryRules(StoreUnderTest store) {
        this.store = store;
    }

    @Test
    void expiryOfThirtyOneDaysIsReadableNow() {
        if (store.refuses(EXPIRY)) {
            return;
        }
        for (int days : new int[] {29, 30, 31, 366}) {
            store.apply(store.put("a", days + " days").expiringIn(Duration.ofDays(days)));

            assertThat(store.value("a")).isEqualTo(days + " days");
        }
    }

    @Test
    void distantExpiryIsReadableOrRefused() {
        if (store.refuses(EXPIRY)) {
            return;
        }
        store.store("a", "old");
        for (int years : new int[] {50, 1_000_000}) {
            String expected = years + " years";
            try {
                store.apply(store.put("a", expected).expiringIn(Duration.ofDays(365L * years)));
            } catch (LimitExceededException refused) {
                expected = "old";
            }
            assertThat(store.value("a")).isEqualTo(expected);
            store.store("a", "old");
        }
    }

    @Test
    void everyAppliedPutSetsOrClearsTheExpiry() {
        if (store.refuses(EXPIRY)) {
            return;
        }
        List<String> expiring = new ArrayList<>(List.of("instant", "batch"));
        List<String> lasting = new ArrayList<>(List.of("cleared"));
        store.apply(store.put("cleared", "0").expiringIn(SHORT));
        store.store("cleared", "1");
        if (store.declares(INSERT)) {
            store.store("not-inserted", "1");
            store.apply(store.put("not-inserted", "2").ifAbsent().expiringIn(SHORT));
            lasting.add("not-inserted");
            assertThat(store.apply(store.put("inserted", "1").ifAbsent().expiringIn(SHORT)))
                    .isTrue();
            expiring.add("inserted");
        }
        if (store.declares(COMPARE_AND_SET)) {
            whileExpiring(
                    "cleared-by-swap",
                    read -> store.apply(store.put("cleared-by-swap", "1").ifUnchanged(read)));
            lasting.add("cleared-by-swap");
            Item read = store.store("swapped", "0");
            assertThat(store.apply(store.put("swapped", "1").ifUnchanged(read).expiringIn(SHORT)))
                    .isTrue();
            expiring.add("swapped");
        }
        store.apply(store.put("instant", "1").expiringIn(Duration.ofNanos(1)));
        store.applyAll(List.of(store.put("batch", "1").expiringIn(SHORT)));

        expiring.forEach(store::awaitExpiry);

        assertThat(lasting).allSatisfy(name -> assertThat(store.value(name)).isEqualTo("1"));
    }

    @Test
    void expiredKeyIsAbsentForEveryOperation() {
        if (store.refuses(EXPIRY)) {
            return;
        }
        // This one is not read before it is written again, so the driver gets no chance to tidy up.
        store.apply(store.put("to-insert", "1").expiringIn(SHORT));
        store.apply(store.put("to-delete", "1").expiringIn(SHORT));
        Item read = whileExpiring("a", item -> true);
        Await.until(
                "a batch read misses the expired key",
                () -> store.driver.getAll(List.of(store.key("a")), deadline()).get(0) == null);

        if (store.declares(COMPARE_AND_SET)) {
            assertThat(store.apply(store.put("a", "stale").ifUnchanged(read))).isFalse();
        }
        if (store.declares(COMPARE_AND_DELETE)) {
            assertThat(store.apply(store.delete("a").ifUnchanged(read))).isFalse();
        }
        assertThat(store.value("a")).isNull();
        // Another server's clock may tick later than that of the key just watched.
        if (store.declares(INSERT)) {
            Await.until(
                    "an expired key can be inserted",
                    () -> store.apply(store.put("to-insert", "2").ifAbsent()));
        }
        store.awaitExpiry("to-delete");
        assertThat(store.apply(store.delete("to-delete"))).isFalse();
    }

    @Test
    void keptExpiryStaysAsItWas() {
        if (store.refuses(KEEP_EXPIRY, COMPARE_AND_SET, EXPIRY)) {
            return;
        }
        Item lasting = store.store("lasting", "0");
        assertThat(store.apply(store.put("lasting", "1").ifUnchanged(lasting).keepingExpiry()))
                .isTrue();
        store.apply(store.put("later", "0").expiringIn(Duration.ofHours(1)));
        assertThat(store.apply(
                        store.put("later", "1").ifUnchanged(store.item("later")).keepingExpiry()))
                .isTrue();
        whileExpiring(
                "soon",
                read -> store.apply(store.put("soon", "1").ifUnchanged(read).keepingExpiry()));

        store.awaitExpiry("soon");

        assertThat(Stream.of("lasting", "later").map(store::value)).containsExactly("1", "1");
    }

    /** Stores a key with a short life and runs a step on its read; on a machine too slow for that, with a longer one. */
    private Item whileExpiring(String name, Predicate<Item> step) {
        for (Duration life = SHORT; life.compareTo(Await.PATIENCE) < 0; life = life.multipliedBy(2)) {
            Deadline earliest = Deadline.after(life);
            store.apply(store.put(name, "0").expiringIn(life));
            Item read = store.driver.get(store.key(name), deadline());
            if (read != null && step.test(read)) {
                return read;
            }
            // A store that counts whole seconds may be early by one.
            assertThat(Duration.ofNanos(earliest.remainingNanos()))
                    .as("life left to a key that is gone")
                    .isLessThan(Duration.ofSeconds(1));
        }
        throw new AssertionError("A key with an expiry is never there to be read and rewritten");
    }
}
