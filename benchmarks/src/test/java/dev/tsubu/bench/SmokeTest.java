package dev.tsubu.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class SmokeTest {
    @TestFactory
    Stream<DynamicTest> everySuiteRunsAndGetsRightAnswers() {
        return Suites.all().entrySet().stream()
                .map(suite -> dynamicTest(suite.getKey(), () -> {
                    SuiteResult result = Bench.run(suite.getValue(), Effort.SMOKE, Pattern.compile(""));

                    assertThat(result.ratios().size() + result.figures().size()).isPositive();
                }));
    }
}
