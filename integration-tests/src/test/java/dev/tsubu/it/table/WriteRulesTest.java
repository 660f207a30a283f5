package dev.tsubu.it.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.Change;
import dev.tsubu.ConflictException;
import dev.tsubu.CorruptRowException;
import dev.tsubu.DuplicateKeyException;
import dev.tsubu.LimitExceededException;
import dev.tsubu.Mapper;
import dev.tsubu.MapperListener;
import dev.tsubu.OutcomeUnknownException;
import dev.tsubu.PartialWriteException;
import dev.tsubu.PartialWriteException.Outcome;
import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.StripKeys;
import dev.tsubu.it.Heard;
import dev.tsubu.it.Site;
import dev.tsubu.it.Stores;
import dev.tsubu.it.Tap;
import dev.tsubu.it.Threads;
import dev.tsubu.spi.Deadline;
import dev.tsubu.spi.Driver;
import dev.tsubu.spi.WriteResult;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What a write does with a bad function, a bad row or a store that fails half way. */
class WriteRulesTest {
    @Model(realName = "blob")
    @StripKeys
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Blob(@Key int id, @Column(rename = 1) byte[] data) {}

    @AutoClose
    private final Site site = Stores.REDIS.open();

    private final CounterTable counters = CounterTable.open(site.mapper());

    @Test
    void functionThatFailsOrChangesTheKeyChangesNothing() {
        Counter row = counters.put(new Counter("a", 1));
        RuntimeException own = new IllegalStateException();

        assertThatIllegalArgumentException().isThrownBy(() -> counters.update("a", old -> new Counter("b", 2)));
        assertThatIllegalArgumentException().isThrownBy(() -> counters.getOrCreate("c", key -> new Counter("b", 2)));
        assertThatThrownBy(() -> counters.update("a", old -> null)).hasMessageContaining("returned null");
        assertThatThrownBy(() -> counters.update("a", old -> {
                    throw own;
                }))
                .isSameAs(own);

        assertThat(counters.scan()).containsExactly(row);
    }

    @Test
    void timeInTheFunctionDoesNotUseUpTheDeadline() {
        List<Deadline> deadlines = new ArrayList<>();
        Duration timeout = Duration.ofMillis(300);
        try (Site memory = Stores.MEMORY.open()) {
            CounterTable hasty = CounterTable.open(
                    memory.builder(memory.driver()).timeout(timeout).build());
            CounterTable rival = CounterTable.open(memory.mapper());
            rival.put(new Counter("a", 1));

            Optional<Counter> stored = hasty.update("a", row -> {
                if (deadlines.isEmpty()) {
                    deadlines.add(Deadline.after(timeout));
                    Threads.await("a whole timeout has passed", deadlines.get(0)::hasPassed);
                    Threads.start(() -> rival.update("a", Counter::plusOne)).join();
                }
                return row.plusOne();
            });

            assertThat(stored).contains(new Counter("a", 3));
        }
    }

    @Test
    void loopThatLosesEveryRaceEndsInAConflict() {
        try (Site memory = Stores.MEMORY.open()) {
            CounterTable loser = CounterTable.open(memory.builder(memory.driver())
                    .timeout(Duration.ofMillis(100))
                    .build());
            CounterTable rival = CounterTable.open(memory.mapper());
            rival.put(new Counter("a", 1));

            assertThatThrownBy(() -> loser.update("a", row -> {
                        Threads.start(() -> rival.update("a", Counter::plusOne)).join();
                        return new Counter("a", -1);
                    }))
                    .isInstanceOf(ConflictException.class);
            assertThat(rival.get("a").orElseThrow().count()).isPositive();
        }
    }

    @Test
    void corruptRowIsReportedAndLeftAloneButCanBeReplaced() {
        byte[] junk = {(byte) 0x81, 1, (byte) 0xa6, 's', 'e', 'c', 'r', 'e', 't'};
        site.write("c:hidden", junk);

        assertThat(List.<Runnable>of(
                        () -> counters.get("hidden"),
                        () -> counters.getAll(List.of("other", "hidden")),
                        () -> counters.scan().forEach(row -> {}),
                        () -> counters.update("hidden", Counter::plusOne)))
                .allSatisfy(call -> assertThatThrownBy(call::run)
                        .isInstanceOfSatisfying(
                                CorruptRowException.class,
                                e -> assertThat(e.key()).contains("hidden"))
                        .hasMessageContainingAll("count", "byte 2")
                        .hasMessageNotContainingAny("hidden", "secret"));

        assertThat(site.read("c:hidden")).isEqualTo(junk);
        counters.put(new Counter("hidden", 1));
        assertThat(counters.get("hidden")).contains(new Counter("hidden", 1));
    }

    @Test
    void bulkPutChecksEveryRowBeforeItSendsOne() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> counters.putAll(List.of(new Counter("a", 1), new Counter("a", 2))))
                .withMessageContaining("row 2");
        assertThatThrownBy(() -> counters.putAll(List.of(new Counter("a", 1), new Counter("k".repeat(5000), 2))))
                .isInstanceOf(LimitExceededException.class);

        assertThat(site.keys()).isEmpty();
    }

    @ParameterizedTest
    @MethodSource(Stores.ALL)
    void rowAtTheLimitIsStoredAndOneByteMoreIsRefused(Site any) {
        var blobs = WriteRulesTest_BlobTable.open(any.mapper());
        int overhead = 7;
        byte[] largest = new byte[Math.min(16 << 20, any.driver().maxValueBytes()) - overhead];
        new Random(1).nextBytes(largest);
        blobs.put(new Blob(1, largest));

        assertThatThrownBy(() -> blobs.update(1, old -> new Blob(1, new byte[largest.length + 1])))
                .isInstanceOf(LimitExceededException.class);

        assertThat(Arrays.equals(blobs.get(1).orElseThrow().data(), largest)).isTrue();
        blobs.delete(1);
    }

    @Test
    void bulkWriteThatFailsHalfWayTellsEachKeysOutcome() {
        AtomicInteger batches = new AtomicInteger();
        Driver failing = Tap.on(site.driver(), (method, subject, proceed) -> {
            Object results = proceed.get();
            return method.equals("writeAll") && batches.incrementAndGet() == 2
                    ? Collections.nCopies(500, WriteResult.failed(new OutcomeUnknownException("no reply")))
                    : results;
        });
        List<Counter> rows =
                IntStream.range(0, 1500).mapToObj(i -> new Counter("k" + i, i)).toList();

        assertThatThrownBy(
                        () -> CounterTable.open(site.builder(failing).build()).putAll(rows))
                .isInstanceOfSatisfying(
                        PartialWriteException.class,
                        e -> assertThat(e.outcomes().values())
                                .containsExactlyElementsOf(
                                        Stream.of(Outcome.WRITTEN, Outcome.UNKNOWN, Outcome.NOT_WRITTEN)
                                                .flatMap(outcome -> Collections.nCopies(500, outcome).stream())
                                                .toList()));

        assertThat(site.keys()).hasSize(1000);
    }

    @ParameterizedTest
    @MethodSource(Stores.ALL)
    void everyCallTreatsAPlaceholderAsAbsent(Site any) {
        CounterTable table = CounterTable.open(any.mapper());
        Stream.of("a", "b", "c")
                .forEach(name -> any.write("c:" + name, HexFormat.of().parseHex("82fcc3fe02")));

        assertThat(table.get("a")).isEmpty();
        assertThat(table.getAll(List.of("a", "b"))).isEmpty();
        assertThat(table.update("a", Counter::plusOne)).isEmpty();
        assertThat(ExpiryTest_LoginTable.open(any.mapper()).getAndTouch("a")).isEmpty();
        table.insert(new Counter("a", 1));
        table.getOrCreate("b", name -> new Counter(name, 2));
        table.delete("c");

        assertThat(table.getAll(List.of("a", "b")).values()).containsExactly(new Counter("a", 1), new Counter("b", 2));
        assertThat(any.read("c:c")).isNull();
    }

    @Test
    void changeThatDoesNotDecodeComesAfterTheEarlierOnesAndCanBeSkipped() {
        try (Site drip = Stores.DRIP.open()) {
            CounterTable table = CounterTable.open(drip.mapper());
            table.put(new Counter("before", 1));
            drip.write("c:bad", new byte[] {(byte) 0xc1});
            table.put(new Counter("after", 1));

            List<Change<String, Counter>> first = table.changes(0, 10, Duration.ZERO);

            assertThat(first).map(Change::key).containsExactly("before");
            assertThatThrownBy(() -> table.changes(first.get(0).position(), 10, Duration.ZERO))
                    .isInstanceOfSatisfying(
                            CorruptRowException.class,
                            e -> assertThat(table.changes(e.position().orElseThrow(), 10, Duration.ZERO))
                                    .map(Change::key)
                                    .containsExactly("after"));
        }
    }

    @Test
    void endlessTimeoutWorks() {
        try (Mapper mapper = Mapper.open("memory:?timeout=999999999m")) {
            assertThat(CounterTable.open(mapper)
                            .getOrCreate("a", name -> new Counter(name, 1))
                            .count())
                    .isOne();
        }
    }

    @Test
    void listenerHearsEachCallAndCannotSpoilIt() {
        Heard heard = new Heard();
        CounterTable watched =
                CounterTable.open(site.builder(site.driver()).listener(heard).build());
        MapperListener broken = new MapperListener() {
            @Override
            public void onCall(String table, String operation, Duration took, Throwable failure) {
                throw new IllegalStateException();
            }
        };

        Counter row = CounterTable.open(
                        site.builder(site.driver()).listener(broken).build())
                .put(new Counter("a", 1));
        assertThat(watched.get("a")).contains(row);
        assertThatThrownBy(() -> watched.insert(row)).isInstanceOf(DuplicateKeyException.class);

        assertThat(heard.calls).containsExactly("c.get", "c.insert DuplicateKeyException");
    }
}
