package dev.tsubu.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HarnessTest {
    @Test
    void contendersTakeTurnsAtGoingFirst() throws Exception {
        StringBuilder turns = new StringBuilder();

        SuiteResult result = run(bench -> bench.compare(
                        "work", Unit.SECONDS, "a", () -> turns.append('a').length())
                .against("b", () -> turns.append('b').length())
                .atMost(1, 2)
                .run());

        assertThat(turns).hasToString("ababba");
        assertThat(result.ratios().get(0).subject().rounds()).containsExactly(3.0, 6.0);
    }

    @Test
    void ratioAboveOneFavoursTheSubjectInEveryUnit() {
        Ratio.Side high = new Ratio.Side("high", List.of(8.0, 4.0, 6.0));
        Ratio.Side low = new Ratio.Side("low", List.of(2.0, 2.0, 2.0));

        assertThat(new Ratio("work", Unit.PER_SECOND, high, low).summary())
                .endsWith("high: 6/s; low: 2/s; 3.00× (2.00–4.00)");
        assertThat(new Ratio("work", Unit.SECONDS, high, low).summary()).endsWith("0.33× (0.25–0.50)");
    }

    @Test
    void ratioIsTheQuotientOfThePrintedSpeeds() {
        // The median of the rounds' ratios would be 2.
        Ratio.Side ours = new Ratio.Side("ours", List.of(10_000.0, 37_549.0, 40_000.0));
        Ratio.Side theirs = new Ratio.Side("theirs", List.of(5_000.0, 5_046.0, 20_000.0));

        assertThat(new Ratio("put", Unit.PER_SECOND, ours, theirs).summary())
                .contains("ours: 37,500/s; theirs: 5,050/s; 7.43×");
    }

    @Test
    void selectionLeavesOutWorksAndPeers() throws Exception {
        Suite suite = bench -> {
            for (String work : List.of("put", "get")) {
                bench.compare(work, Unit.SECONDS, "a", () -> 1)
                        .against("b", () -> 1)
                        .against("c", () -> 1)
                        .run();
            }
        };

        assertThat(Bench.run(suite, Effort.SMOKE, new Selection("ge", "c")).ratios())
                .extracting(ratio -> ratio.work() + " " + ratio.peer().name())
                .containsExactly("get c");
    }

    @Test
    void loadNeverRepeatsACallNumber() throws Exception {
        Set<Integer> seen = ConcurrentHashMap.newKeySet();
        Load load = new Load(4, Thread::new, 1_000_000, n -> Bench.check(seen.add(n), "repeated"));

        load.take();
        load.take();

        assertThat(seen).contains(0, 1, 2, 3, 4, 5, 6, 7);
    }

    @Test
    void wrongAnswerInOneThreadEndsTheSuite() {
        assertThatThrownBy(() -> run(bench ->
                        bench.load(4, n -> Bench.check(n != 2, "wrong row")).take()))
                .hasRootCauseMessage("wrong row");
    }

    @Test
    void savingASuiteKeepsTheOthers(@TempDir Path directory) throws Exception {
        Path file = directory.resolve("results.json");
        SuiteResult ratio = run(bench -> bench.compare("work", Unit.BYTES, "a", () -> 1)
                .against("b", () -> 3)
                .run());
        SuiteResult figure = run(bench -> bench.figure("work", Unit.BYTES, 1));

        figure.save("first", file);
        figure.save("second", file);
        ratio.save("first", file);

        assertThat(SuiteResult.readAll(file)).isEqualTo(Map.of("first", ratio, "second", figure));
    }

    private static SuiteResult run(Suite suite) throws Exception {
        return Bench.run(suite, Effort.BRIEF, Selection.ALL);
    }
}
