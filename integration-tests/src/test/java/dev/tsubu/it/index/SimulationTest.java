package dev.tsubu.it.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.internal.msgpack.RawMap;
import dev.tsubu.internal.row.Envelope;
import dev.tsubu.internal.row.Placeholder;
import dev.tsubu.it.Site;
import dev.tsubu.it.Tap;
import dev.tsubu.spi.AtomicSupport;
import dev.tsubu.spi.Commit;
import dev.tsubu.spi.Driver;
import dev.tsubu.spi.Write;
import dev.tsubu.spi.WriteResult;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class SimulationTest {
    private static final int SEEDS = 60;
    private static final int STORY_SEEDS = 16;
    // A run against a fault ends at the first seed that shows it.
    private static final int SEEDS_TO_FAIL = 400;

    @Test
    void indexesHoldThroughInterleavingsStallsCrashesAndLostReplies() {
        assertVaried(run(0, SEEDS, Tap::fenced));
    }

    @Test
    void indexesHoldWhereAtomicAndFencedWritersMeet() {
        assertVaried(run(0, SEEDS, UnaryOperator.identity()));
    }

    @Test
    void transactionsAreWholeAndSerializableAmongThem() {
        assertThat(run(0, SEEDS / 2, UnaryOperator.identity(), Simulation::addTransactions))
                .containsKeys("crash", "OutcomeUnknownException", "UniqueViolationException")
                .hasEntrySatisfying("committed", count -> assertThat(count).isGreaterThan(2 * SEEDS));
    }

    @Test
    void itFailsWithoutTheCheckOfReads() {
        UnaryOperator<Driver> unchecked = sending(commit -> commit.writes().isEmpty()
                ? commit
                : new Commit(List.of(), commit.writes(), commit.added(), commit.removed()));

        assertThatThrownBy(() -> run(0, SEEDS_TO_FAIL, unchecked, Simulation::addTransactions))
                .rootCause()
                .hasMessageContaining("a guard who is awake");
    }

    @Test
    void itFailsWithoutTheFenceInAnAtomicCommit() {
        UnaryOperator<Driver> unfenced = sending(commit -> new Commit(
                commit.checks(),
                // The first is the row's own write.
                commit.writes().stream()
                        .filter(write -> write.equals(commit.writes().get(0)) || !isFence(write))
                        .toList(),
                commit.added(),
                commit.removed()));

        assertThatThrownBy(() -> run(0, SEEDS_TO_FAIL, unfenced)).rootCause().hasMessageContaining("is not found once");
    }

    private static void assertVaried(Map<String, Integer> outcomes) {
        assertThat(outcomes)
                .containsKeys(
                        "built",
                        "crash",
                        "lost",
                        "UniqueViolationException",
                        "OutcomeUnknownException",
                        "PartialWriteException",
                        "IndexNotReadyException");
        assertThat(outcomes.get("done")).isGreaterThan(10 * SEEDS);
    }

    @Test
    @Tag("slow")
    void indexesHoldForManyMoreSeeds() {
        assertThat(run(SEEDS, 4000, Tap::fenced)).containsKey("built");
        assertThat(run(SEEDS, 1200, UnaryOperator.identity())).containsKey("built");
        assertThat(run(SEEDS / 2, 1200, UnaryOperator.identity(), Simulation::addTransactions))
                .containsKey("committed");
    }

    @Test
    void pairsElementsEmbeddedFieldsAndWholeTablesHoldUnderBothCommitters() {
        assertThat(runStories(0, STORY_SEEDS / 2, Tap::fenced))
                .containsKeys("built", "crash", "UniqueViolationException");
        assertThat(runStories(0, STORY_SEEDS, UnaryOperator.identity()))
                .containsKeys("built", "crash", "UniqueViolationException");
    }

    @Test
    @Tag("slow")
    void thoseKindsHoldForManyMoreSeeds() {
        assertThat(runStories(STORY_SEEDS / 2, 240, Tap::fenced)).containsKey("built");
        assertThat(runStories(STORY_SEEDS, 720, UnaryOperator.identity())).containsKey("built");
    }

    @Test
    void itFailsWithoutTheFence() {
        assertBreaks(write -> isFence(write) ? null : write);
    }

    @Test
    void itFailsWithoutThePlaceholder() {
        assertBreaks(write -> {
            if (write.value() != null && Placeholder.is(write.value())) {
                return null;
            }
            return write.value() != null && isOverPlaceholder(write) ? write.ifAbsent() : write;
        });
    }

    /** Asserts that a run fails if each write is replaced by another, or by null for one that only seems to succeed. */
    private static void assertBreaks(UnaryOperator<Write> sabotage) {
        UnaryOperator<Driver> wrap = driver -> Tap.on(driver, (method, subject, proceed) -> {
            Function<Write, WriteResult> apply = write -> {
                Write sent = sabotage.apply(write);
                return sent == null
                        ? WriteResult.of(true)
                        : driver.writeAll(List.of(sent), Site.deadline()).get(0);
            };
            if (subject instanceof Write write) {
                WriteResult result = apply.apply(write);
                if (result.failure() != null) {
                    throw result.failure();
                }
                return result.applied();
            }
            return method.equals("writeAll")
                    ? ((List<?>) subject)
                            .stream().map(Write.class::cast).map(apply).toList()
                    : proceed.get();
        });
        // Even seeds compare values, so the mapper does not read its placeholder back.
        assertThatThrownBy(() ->
                        LongStream.range(0, SEEDS_TO_FAIL / 2).forEach(half -> run(2 * half, 2 * half + 1, wrap)))
                .rootCause()
                .hasMessageContaining("is not found once");
    }

    /** Returns what puts another commit in the place of each. */
    private static UnaryOperator<Driver> sending(UnaryOperator<Commit> sabotage) {
        return driver -> Tap.onAtomic(driver, (method, subject, proceed) -> {
            if (!method.equals("commitAll")) {
                return proceed.get();
            }
            List<Commit> sent = ((List<?>) subject)
                    .stream().map(Commit.class::cast).map(sabotage).toList();
            return ((AtomicSupport) driver).commitAll(sent, Site.deadline());
        });
    }

    private static boolean isFence(Write write) {
        boolean restamps = write.keepsExpiry()
                && Arrays.equals(
                        withoutStamp(write.value()),
                        withoutStamp(write.expected().value()));
        return restamps || (write.value() == null && isOverPlaceholder(write));
    }

    private static boolean isOverPlaceholder(Write write) {
        return write.expected() != null && Placeholder.is(write.expected().value());
    }

    private static byte[] withoutStamp(byte[] row) {
        Envelope envelope = Envelope.of(RawMap.parse(row));
        return new Envelope(envelope.version(), null, envelope.entryIds()).around(row);
    }

    private static Map<String, Integer> run(long fromSeed, long toSeed, UnaryOperator<Driver> sabotage) {
        return run(fromSeed, toSeed, sabotage, simulation -> {});
    }

    private static Map<String, Integer> run(
            long fromSeed, long toSeed, UnaryOperator<Driver> sabotage, Consumer<Simulation> prepare) {
        return eachSeed(fromSeed, toSeed, seed -> {
            try (Simulation simulation = new Simulation(seed, sabotage)) {
                prepare.accept(simulation);
                return simulation.run();
            }
        });
    }

    private static Map<String, Integer> runStories(long fromSeed, long toSeed, UnaryOperator<Driver> wrap) {
        return eachSeed(fromSeed, toSeed, seed -> {
            try (StorySimulation simulation = new StorySimulation(seed, wrap)) {
                return simulation.run();
            }
        });
    }

    private static Map<String, Integer> eachSeed(long fromSeed, long toSeed, LongFunction<Map<String, Integer>> run) {
        Map<String, Integer> outcomes = new TreeMap<>();
        for (long seed = fromSeed; seed < toSeed; seed++) {
            try {
                run.apply(seed).forEach((outcome, count) -> outcomes.merge(outcome, count, Integer::sum));
            } catch (RuntimeException | AssertionError e) {
                throw new AssertionError("Seed " + seed + " failed", e);
            }
        }
        return outcomes;
    }
}
