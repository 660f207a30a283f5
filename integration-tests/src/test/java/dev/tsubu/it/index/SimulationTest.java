package dev.tsubu.it.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.internal.msgpack.RawMap;
import dev.tsubu.internal.row.Envelope;
import dev.tsubu.internal.row.Placeholder;
import dev.tsubu.it.Site;
import dev.tsubu.it.Tap;
import dev.tsubu.spi.Driver;
import dev.tsubu.spi.Write;
import dev.tsubu.spi.WriteResult;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class SimulationTest {
    private static final int SEEDS = 400;
    private static final int STORY_SEEDS = 60;

    @Test
    void indexesHoldThroughInterleavingsStallsCrashesAndLostReplies() {
        assertVaried(run(0, SEEDS, Tap::fenced));
    }

    @Test
    void indexesHoldWhereAtomicAndFencedWritersMeet() {
        assertVaried(run(0, SEEDS, UnaryOperator.identity()));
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
        assertThat(run(SEEDS, 10 * SEEDS, Tap::fenced)).containsKey("built");
        assertThat(run(SEEDS, 5 * SEEDS, UnaryOperator.identity())).containsKey("built");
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
        assertThat(runStories(STORY_SEEDS, 4 * STORY_SEEDS, Tap::fenced)).containsKey("built");
        assertThat(runStories(STORY_SEEDS, 12 * STORY_SEEDS, UnaryOperator.identity()))
                .containsKey("built");
    }

    @Test
    void itFailsWithoutTheFence() {
        assertBreaks(write -> {
            boolean restamps = write.keepsExpiry()
                    && Arrays.equals(
                            withoutStamp(write.value()),
                            withoutStamp(write.expected().value()));
            boolean cancels = write.value() == null && isOverPlaceholder(write);
            return restamps || cancels ? null : write;
        });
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
        assertThatThrownBy(() -> LongStream.range(0, SEEDS / 2).forEach(half -> run(2 * half, 2 * half + 1, wrap)))
                .rootCause()
                .hasMessageContaining("is not found once");
    }

    private static boolean isOverPlaceholder(Write write) {
        return write.expected() != null && Placeholder.is(write.expected().value());
    }

    private static byte[] withoutStamp(byte[] row) {
        Envelope envelope = Envelope.of(RawMap.parse(row));
        return new Envelope(envelope.version(), null, envelope.entryIds()).around(row);
    }

    private static Map<String, Integer> run(long fromSeed, long toSeed, UnaryOperator<Driver> sabotage) {
        return eachSeed(fromSeed, toSeed, seed -> {
            try (Simulation simulation = new Simulation(seed, sabotage)) {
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
