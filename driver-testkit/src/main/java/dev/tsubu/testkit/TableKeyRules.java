package dev.tsubu.testkit;

import static dev.tsubu.spi.Capability.SCAN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.LimitExceededException;
import dev.tsubu.Table;
import dev.tsubu.testkit.Models.Counter;
import dev.tsubu.testkit.Models.Numbered;
import dev.tsubu.testkit.Models.Pair;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Keys that stores and their protocols are apt to mix up. */
abstract class TableKeyRules extends TableSetup {
    TableKeyRules(StoreUnderTest store) {
        super(store);
    }

    @Test
    void eachOddKeyIsARowOfItsOwn() {
        List<String> keys = List.of(
                "",
                " ",
                "a",
                "a b",
                "a%20b",
                "a\r\nb",
                "a\nb",
                "a\0",
                "a?",
                "a:",
                "😀",
                "{x}",
                "k".repeat(299) + "1",
                "k".repeat(299) + "2");
        List<Counter> rows = IntStream.range(0, keys.size())
                .mapToObj(i -> new Counter(keys.get(i), i))
                .toList();

        rows.forEach(counters::put);

        assertThat(rows).allSatisfy(row -> assertThat(counters.get(row.name())).contains(row));
        assertThat(counters.getAll(keys).values()).containsExactlyElementsOf(rows);
        if (!refuses(counters::scan, SCAN)) {
            assertThat(counters.scan().toList()).hasSameElementsAs(rows);
        }
    }

    @Test
    void keyWithAnUnpairedSurrogateIsRefused() {
        Counter lookalike = counters.put(new Counter("a?", 1));

        assertThatThrownBy(() -> counters.put(new Counter("a\uD800", 2))).isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> counters.get("a\uD800")).isInstanceOf(IllegalArgumentException.class);
        assertThat(counters.get("a?")).contains(lookalike);
    }

    @Test
    void keyOverTheLimitIsRefused() {
        assertThatThrownBy(() -> counters.put(new Counter("k".repeat(4_097), 1)))
                .isInstanceOf(LimitExceededException.class);
    }

    @Test
    void colonInAPartDoesNotMergeCompositeKeys() {
        Models_PairTable pairs = Models_PairTable.open(mapper);
        List<Pair> rows = pairs.putAll(List.of(new Pair("a:b", "c", 1), new Pair("a", "b:c", 2)));

        assertThat(rows)
                .allSatisfy(row -> assertThat(pairs.get(new Models_PairTable.Key(row.left(), row.right())))
                        .contains(row));
    }

    @Test
    void integerKeysBeyondADoubleStayApart() {
        Table<Long, Numbered> table = Models_NumberedTable.open(mapper);
        List<Numbered> rows =
                table.putAll(List.of(new Numbered(1L << 53, "even"), new Numbered((1L << 53) + 1, "odd")));

        assertThat(rows).allSatisfy(row -> assertThat(table.get(row.id())).contains(row));
    }
}
