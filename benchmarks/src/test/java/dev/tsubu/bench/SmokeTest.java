package dev.tsubu.bench;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs every suite on a little data. A suite throws if it gets a wrong answer. */
class SmokeTest {
    /** These start no cluster, JVM or Spring context. */
    static final List<String> QUICK = List.of("memcached", "allocation", "merge", "tuple-space");

    @TempDir
    Path directory;

    @ParameterizedTest
    @FieldSource("QUICK")
    void quickSuiteGetsRightAnswers(String name) throws Exception {
        assertMeasures(Suites.named(name));
    }

    @Tag("slow")
    @ParameterizedTest
    @MethodSource("others")
    void slowSuiteGetsRightAnswers(String name) throws Exception {
        assertMeasures(Suites.named(name));
    }

    static Stream<String> others() {
        return Suites.ALL.stream().map(Suites.Entry::name).filter(name -> !QUICK.contains(name));
    }

    private void assertMeasures(Suites.Entry suite) throws Exception {
        SuiteResult result = suite.traits().contains(Suites.Trait.JDK_25)
                ? runOnJdk25(suite.name())
                : Bench.run(suite.code(), Effort.SMOKE, Selection.ALL);

        assertThat(result.ratios().size() + result.figures().size()).isPositive();
    }

    private SuiteResult runOnJdk25(String name) throws Exception {
        String home =
                requireNonNull(System.getenv("JAVA25_HOME"), "JAVA25_HOME names no JDK; scripts/test --full sets it");
        Path results = directory.resolve("results.json");
        Jvm.output(Path.of(home), List.of(), Main.class, "run", name, "SMOKE", "", "", results.toString());
        return SuiteResult.readAll(results).get(name);
    }
}
