package dev.tsubu.processor;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Shows each change to generated code in review. {@code -Dtsubu.updateGolden=true} accepts one. */
class GoldenSourcesTest {
    private static final Path GOLDEN = Path.of("src/test/resources/golden");

    @ParameterizedTest
    @ValueSource(strings = {"FileMeta", "Member"})
    void generatesTheReviewedSource(String model, @TempDir Path output) throws IOException {
        Path expected = GOLDEN.resolve(model + "Table.java");
        String actual = Compilation.of(List.of(GOLDEN.resolve(model + ".java")), output)
                .clean()
                .generated("golden/" + model + "Table.java");
        if (Boolean.getBoolean("tsubu.updateGolden")) {
            Files.writeString(expected, actual);
        }

        assertThat(expected).hasContent(actual);
    }
}
