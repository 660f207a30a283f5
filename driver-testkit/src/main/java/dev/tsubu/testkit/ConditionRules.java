package dev.tsubu.testkit;

import static dev.tsubu.spi.Capability.COMPARE_AND_DELETE;
import static dev.tsubu.spi.Capability.COMPARE_AND_SET;
import static dev.tsubu.spi.Capability.INSERT;
import static dev.tsubu.testkit.StoreUnderTest.deadline;
import static dev.tsubu.testkit.StoreUnderTest.text;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.spi.Item;
import dev.tsubu.spi.Write;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Writes that apply only if a key is absent, or unchanged. */
abstract class ConditionRules {
    private static final int RACERS = 16;

    private final StoreUnderTest store;

    ConditionRules(StoreUnderTest store) {
        this.store = store;
    }

    @Test
    void insertAppliesOnlyWhileTheKeyIsAbsent() {
        if (store.refuses(INSERT)) {
            return;
        }
        assertThat(store.apply(store.put("a", "1").ifAbsent())).isTrue();
        assertThat(store.apply(store.put("a", "1").ifAbsent())).isFalse();
        assertThat(store.apply(store.put("a", "2").ifAbsent())).isFalse();
        assertThat(store.value("a")).isEqualTo("1");

        store.apply(store.delete("a"));
        assertThat(store.apply(store.put("a", "3").ifAbsent())).isTrue();
    }

    @Test
    void oneOfRacingInsertsWins() {
        if (store.refuses(INSERT)) {
            return;
        }
        for (int round = 0; round < 5; round++) {
            String name = "k" + round;
            assertOneWins(name, thread -> store.put(name, "v" + thread).ifAbsent());
        }
    }

    @Test
    void compareAndSetAppliesOnlyWhileTheKeyIsUnchanged() {
        if (store.refuses(COMPARE_AND_SET)) {
            return;
        }
        Item read = store.store("a", "1");

        assertThat(store.apply(store.put("a", "2").ifUnchanged(read))).isTrue();
        assertThat(store.apply(store.put("a", "3").ifUnchanged(read))).isFalse();
        assertThat(store.value("a")).isEqualTo("2");
    }

    @Test
    void compareAndSetTellsBinaryValuesApart() {
        if (store.refuses(COMPARE_AND_SET)) {
            return;
        }
        store.apply(Write.put(store.key("a"), new byte[] {0, (byte) 0xfe}));
        Item read = store.item("a");
        store.apply(Write.put(store.key("a"), new byte[] {0, (byte) 0xff}));

        assertThat(store.apply(store.put("a", "1").ifUnchanged(read))).isFalse();
        assertThat(store.apply(store.put("a", "1").ifUnchanged(store.item("a"))))
                .isTrue();
    }

    @Test
    void compareAndSetFailsAfterADelete() {
        if (store.refuses(COMPARE_AND_SET)) {
            return;
        }
        Write stale = store.put("a", "stale").ifUnchanged(store.store("a", "1"));
        store.apply(store.delete("a"));

        assertThat(store.apply(stale)).isFalse();
        assertThat(store.value("a")).isNull();

        store.store("a", "2");
        assertThat(store.apply(stale)).isFalse();
    }

    @Test
    void oneOfRacingCompareAndSetsWins() {
        if (store.refuses(COMPARE_AND_SET)) {
            return;
        }
        for (int round = 0; round < 5; round++) {
            Item read = store.store("a", "round" + round);
            assertOneWins("a", thread -> store.put("a", "v" + thread).ifUnchanged(read));
        }
    }

    @Test
    void compareAndDeleteAppliesOnlyWhileTheKeyIsUnchanged() {
        if (store.refuses(COMPARE_AND_DELETE)) {
            return;
        }
        Item stale = store.store("a", "1");
        Item fresh = store.store("a", "2");

        assertThat(store.apply(store.delete("a").ifUnchanged(stale))).isFalse();
        assertThat(store.value("a")).isEqualTo("2");
        assertThat(store.apply(store.delete("a").ifUnchanged(fresh))).isTrue();
        assertThat(store.value("a")).isNull();
        assertThat(store.apply(store.delete("a").ifUnchanged(fresh))).isFalse();
    }

    @Test
    void oneOfRacingConditionalDeletesAndPutsWins() {
        if (store.refuses(COMPARE_AND_SET, COMPARE_AND_DELETE)) {
            return;
        }
        for (int round = 0; round < 5; round++) {
            Item read = store.store("a", "round" + round);
            assertOneWins(
                    "a",
                    thread -> (thread % 2 == 0 ? store.delete("a") : store.put("a", "v" + thread)).ifUnchanged(read));
        }
    }

    @Test
    void eachInsertOfABatchHasItsOwnResult() {
        if (store.refuses(INSERT)) {
            return;
        }
        store.store("b", "old");

        assertThat(store.applyAll(Stream.of("a", "b", "c")
                        .map(name -> store.put(name, "new").ifAbsent())
                        .toList()))
                .containsExactly(true, false, true);
        assertThat(Stream.of("a", "b", "c").map(store::value)).containsExactly("new", "old", "new");
    }

    @Test
    void batchReadsAreFitForBatchCompareAndSets() {
        if (store.refuses(COMPARE_AND_SET)) {
            return;
        }
        List<String> names = List.of("a", "b", "c", "d");
        names.forEach(name -> store.store(name, "old"));
        List<@Nullable Item> read =
                store.driver.getAll(names.stream().map(store::key).toList(), deadline());
        store.store("b", "changed");
        store.apply(store.delete("c"));

        List<Write> writes = IntStream.range(0, names.size())
                .mapToObj(i -> store.put(names.get(i), "new").ifUnchanged(requireNonNull(read.get(i))))
                .toList();

        assertThat(store.applyAll(writes)).containsExactly(true, false, false, true);
        assertThat(names.stream().map(store::value)).containsExactly("new", "changed", null, "new");
    }

    private void assertOneWins(String name, IntFunction<Write> write) {
        List<Boolean> applied = Race.run(RACERS, thread -> store.apply(write.apply(thread)));

        assertThat(applied).containsOnlyOnce(true);
        byte[] winner = write.apply(applied.indexOf(true)).value();
        assertThat(store.value(name)).isEqualTo(winner == null ? null : text(winner));
    }
}
