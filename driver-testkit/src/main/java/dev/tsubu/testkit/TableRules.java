package dev.tsubu.testkit;

import static dev.tsubu.spi.Capability.COMPARE_AND_DELETE;
import static dev.tsubu.spi.Capability.COMPARE_AND_SET;
import static dev.tsubu.spi.Capability.EXPIRY;
import static dev.tsubu.spi.Capability.HISTORY;
import static dev.tsubu.spi.Capability.INSERT;
import static dev.tsubu.spi.Capability.SCAN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.tsubu.Change;
import dev.tsubu.DuplicateKeyException;
import dev.tsubu.Mapper;
import dev.tsubu.Table;
import dev.tsubu.testkit.Models.Brief;
import dev.tsubu.testkit.Models.Counter;
import dev.tsubu.testkit.Models.Monthly;
import dev.tsubu.testkit.Models.NewerCounter;
import dev.tsubu.testkit.Models.Pair;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Each method of {@link Table} over the driver. */
abstract class TableRules extends TableSetup {
    private static final Counter ONE = new Counter("a", 1);
    private static final Counter TWO = new Counter("a", 2);

    TableRules(StoreUnderTest store) {
        super(store);
    }

    @Test
    void putGetAndDeleteARow() {
        assertThat(counters.get("a")).isEmpty();
        counters.put(ONE);
        assertThat(counters.put(TWO)).isEqualTo(TWO);
        assertThat(counters.get("a")).contains(TWO);

        assertThat(counters.delete("a")).isTrue();
        assertThat(counters.delete("a")).isFalse();
        assertThat(counters.get("a")).isEmpty();
    }

    @Test
    void getAllKeepsTheRequestOrderAndOmitsAbsentKeys() {
        Counter other = new Counter("b", 2);
        assertThat(counters.putAll(List.of(ONE, other))).containsExactly(ONE, other);

        assertThat(counters.getAll(List.of("b", "never", "a", "b")))
                .containsExactly(entry("b", other), entry("a", ONE));
    }

    @Test
    void bulkCallsOverSeveralBatchesAreComplete() {
        assertBulkCallsAreComplete(2_100);
    }

    @Test
    @Tag("slow")
    void bulkCallsOverTenThousandRowsAreComplete() {
        assertBulkCallsAreComplete(10_000);
    }

    private void assertBulkCallsAreComplete(int count) {
        List<Counter> rows =
                IntStream.range(0, count).mapToObj(i -> new Counter("k" + i, i)).toList();
        List<String> keys = rows.stream().map(Counter::name).toList();

        counters.putAll(rows);

        assertThat(List.copyOf(counters.getAll(keys).values())).isEqualTo(rows);
        if (!refuses(counters::scan, SCAN)) {
            assertThat(Set.copyOf(counters.scan().toList()).equals(Set.copyOf(rows)))
                    .as("the scan is complete")
                    .isTrue();
        }

        counters.deleteAll(keys.subList(1, keys.size()));
        assertThat(counters.getAll(keys)).containsOnlyKeys("k0");
    }

    @Test
    void insertKeepsExistingRow() {
        if (refuses(() -> counters.insert(ONE), INSERT)) {
            assertThat(counters.get("a")).isEmpty();
            return;
        }
        assertThat(counters.insert(ONE)).isEqualTo(ONE);

        assertThatThrownBy(() -> counters.insert(TWO)).isInstanceOf(DuplicateKeyException.class);
        assertThat(counters.get("a")).contains(ONE);
    }

    @Test
    void updateChangesOnlyARowThatIsThere() {
        counters.put(ONE);
        if (refuses(() -> counters.update("a", TableSetup::increment), COMPARE_AND_SET)) {
            assertThat(counters.get("a")).contains(ONE);
            return;
        }
        assertThat(counters.update("a", TableSetup::increment)).contains(TWO);
        assertThat(counters.update("never", TableSetup::increment)).isEmpty();

        assertThat(counters.getAll(List.of("a", "never"))).containsExactly(entry("a", TWO));
    }

    @Test
    void updateKeepsColumnsThatItsSchemaLacks() {
        Table<String, NewerCounter> newer = Models_NewerCounterTable.open(mapper);
        newer.put(new NewerCounter("a", 1, List.of("kept")));
        if (refuses(() -> counters.update("a", TableSetup::increment), COMPARE_AND_SET)) {
            return;
        }
        counters.update("a", TableSetup::increment);

        assertThat(newer.get("a")).contains(new NewerCounter("a", 2, List.of("kept")));
    }

    @Test
    void computeCreatesARow() {
        if (refuses(() -> counters.compute("a", absent -> Optional.of(ONE)), INSERT, COMPARE_AND_SET)) {
            assertThat(counters.get("a")).isEmpty();
            return;
        }
        assertThat(counters.compute("a", absent -> Optional.of(ONE))).contains(ONE);
        assertThat(counters.compute("a", row -> row.map(TableSetup::increment))).contains(TWO);
        assertThat(counters.get("a")).contains(TWO);
    }

    @Test
    void computeDeletesARow() {
        counters.put(ONE);
        if (refuses(() -> counters.compute("a", row -> Optional.empty()), COMPARE_AND_SET, COMPARE_AND_DELETE)) {
            assertThat(counters.get("a")).contains(ONE);
            return;
        }
        assertThat(counters.compute("a", row -> Optional.empty())).isEmpty();
        assertThat(counters.get("a")).isEmpty();
    }

    @Test
    void scanReturnsOnlyTheRowsOfItsTableAndNamespace() {
        if (refuses(counters::scan, SCAN)) {
            return;
        }
        // As a pattern, this test's namespace would match the other one.
        Mapper other = Mapper.builder(store.driver)
                .namespace(store.namespace + "*/")
                .timeout(Await.PATIENCE)
                .build();
        Models_CounterTable.open(other).put(new Counter("other", 1));
        Models_PairTable.open(mapper).put(new Pair("a", "b", 1));
        List<Counter> rows = counters.putAll(List.of(new Counter("{x}1", 1), new Counter("{x}2 %:", 2)));

        assertThat(counters.scan().toList()).hasSameElementsAs(rows);
        assertThat(Models_CounterTable.open(other).scan().toList()).containsOnly(new Counter("other", 1));
    }

    @Test
    void historyHasEachWriteOfARow() {
        if (refuses(() -> counters.history("a", 9), HISTORY)) {
            return;
        }
        counters.put(ONE);
        counters.delete("a");
        counters.put(TWO);

        assertThat(counters.history("a", 9).stream().map(Change::row)).containsExactly(ONE, null, TWO);
    }

    @Test
    void changesResumeAfterAPosition() {
        if (refuses(() -> counters.changes(0, 9, Duration.ZERO), HISTORY)) {
            return;
        }
        counters.put(ONE);
        long first = counters.history("a", 1).get(0).position();
        counters.put(new Counter("b", 1));
        counters.delete("a");

        assertThat(counters.changes(first, 9, Duration.ZERO).stream().map(Change::key))
                .containsExactly("b", "a");
    }

    @Test
    void briefRowExpiresUnlessTouchedForThirtyOneDays() {
        if (refuses(() -> Models_BriefTable.open(mapper), EXPIRY)) {
            return;
        }
        Table<String, Brief> brief = Models_BriefTable.open(mapper);
        Table<String, Monthly> monthly = Models_MonthlyTable.open(mapper);
        List<String> lasting =
                new ArrayList<>(List.of(monthly.put(new Monthly("month")).id()));
        if (!refuses(() -> monthly.getAndTouch("month"), COMPARE_AND_SET)) {
            Await.until(
                    "a row is touched in time",
                    () -> monthly.getAndTouch(brief.put(new Brief("touched")).id())
                            .isPresent());
            lasting.add("touched");
        }
        brief.put(new Brief("brief"));

        Await.until("the row expires", () -> brief.get("brief").isEmpty());

        assertThat(monthly.getAll(lasting)).containsOnlyKeys(lasting);
    }
}
