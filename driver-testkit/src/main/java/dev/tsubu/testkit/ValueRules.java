package dev.tsubu.testkit;

import static dev.tsubu.spi.Capability.FLAGS;
import static dev.tsubu.testkit.StoreUnderTest.bytes;
import static dev.tsubu.testkit.StoreUnderTest.deadline;
import static dev.tsubu.testkit.StoreUnderTest.text;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.LimitExceededException;
import dev.tsubu.spi.Write;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What every driver does: plain reads and writes, singly and in batches. */
abstract class ValueRules {
    private static final int MAPPER_LIMIT = 16 << 20;

    private final StoreUnderTest store;

    ValueRules(StoreUnderTest store) {
        this.store = store;
    }

    @Test
    void absentKeyReadsAsNull() {
        assertThat(store.value("never")).isNull();
    }

    @Test
    void putReplacesTheValue() {
        store.store("a", "a longer first value");
        store.store("a", "second");

        assertThat(store.value("a")).isEqualTo("second");
    }

    @Test
    void deleteTellsWhetherTheKeyWasPresent() {
        store.store("a", "1");

        assertThat(store.apply(store.delete("a"))).isTrue();
        assertThat(store.value("a")).isNull();
        assertThat(store.apply(store.delete("a"))).isFalse();
        assertThat(store.apply(store.delete("never"))).isFalse();
    }

    @Test
    void valuesAreBinary() {
        byte[] everyByte = new byte[256];
        for (int i = 0; i < everyByte.length; i++) {
            everyByte[i] = (byte) i;
        }
        for (byte[] value : List.of(
                everyByte, new byte[1], new byte[] {-1}, bytes("\r\nEND\r\n"), bytes("$-1\r\n"), bytes("007"))) {
            store.apply(Write.put(store.key("a"), value));

            assertThat(store.item("a").value()).isEqualTo(value);
        }
    }

    @Test
    void sizeLimitIsExactAndKeepsTheOldValue() {
        int limit = store.driver.maxValueBytes();
        byte[] largest = new byte[Math.min(limit, MAPPER_LIMIT)];
        new Random(1).nextBytes(largest);

        store.apply(Write.put(store.key("a"), largest));
        assertThat(Arrays.mismatch(store.item("a").value(), largest)).isEqualTo(-1);

        store.store("a", "old");
        if (limit <= MAPPER_LIMIT) {
            store.assertFails(Write.put(store.key("a"), new byte[limit + 1]), "a", LimitExceededException.class);
        }
    }

    @Test
    void similarKeysStayApart() {
        String longest = "k".repeat(4096 - store.key("").length - 1);
        String wide = "粒".repeat(100);
        List<String> names = List.of(
                "",
                "a",
                "A",
                "a:",
                "a#",
                "a%20",
                "a%~",
                "a*",
                "a/..",
                "{a}",
                "é",
                "😀",
                "\"'\\",
                wide + "1",
                wide + "2",
                longest + "1",
                longest + "2");
        for (int i = 0; i < names.size(); i++) {
            store.store(names.get(i), "value" + i);
        }

        for (int i = 0; i < names.size(); i++) {
            assertThat(store.value(names.get(i))).isEqualTo("value" + i);
        }
        assertThat(values(names))
                .isEqualTo(IntStream.range(0, names.size())
                        .mapToObj(i -> "value" + i)
                        .toList());
    }

    @Test
    void batchesOfAThousandKeepTheirOrder() {
        List<String> names = IntStream.range(0, 1_000).mapToObj(i -> "k" + i).toList();
        Predicate<String> doomed = name -> name.endsWith("7");
        assertThat(store.applyAll(
                        names.stream().map(name -> store.put(name, name)).toList()))
                .containsOnly(true);
        store.applyAll(names.stream().filter(doomed).map(store::delete).toList());

        assertThat(values(names))
                .isEqualTo(names.stream()
                        .map(name -> doomed.test(name) ? "absent" : name)
                        .toList());
        assertThat(store.applyAll(names.stream().map(store::delete).toList()))
                .isEqualTo(names.stream().map(name -> !doomed.test(name)).toList());
    }

    @Test
    void emptyBatchesDoNothing() {
        assertThat(values(List.of())).isEmpty();
        assertThat(store.applyAll(List.of())).isEmpty();
    }

    @Test
    void threadsGetTheirOwnReplies() {
        Race.run(8, thread -> {
            String name = "thread" + thread;
            for (int i = 0; i < 50; i++) {
                assertThat(store.store(name, name + "/" + i).value()).isEqualTo(bytes(name + "/" + i));
                assertThat(values(List.of("never", name))).containsExactly("absent", name + "/" + i);
            }
            return thread;
        });
    }

    @Test
    void flagsComeBackWithTheValue() {
        assertThat(store.store("a", "1").flags()).isZero();
        if (store.refuses(FLAGS)) {
            return;
        }
        store.apply(store.put("a", "2").withFlags(0x0103));

        assertThat(store.item("a").flags()).isEqualTo(0x0103);
        assertThat(store.driver.getAll(List.of(store.key("a")), deadline()))
                .extracting(item -> requireNonNull(item).flags())
                .containsExactly(0x0103);
        assertThat(store.store("a", "3").flags()).isZero();
    }

    private List<String> values(List<String> names) {
        return store.driver.getAll(names.stream().map(store::key).toList(), deadline()).stream()
                .map(item -> item == null ? "absent" : text(item.value()))
                .toList();
    }
}
