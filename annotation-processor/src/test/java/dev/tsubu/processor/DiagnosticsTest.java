package dev.tsubu.processor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.processor.internal.check.Tag;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** All the files in {@code mistakes} are compiled in one run. A comment under a line gives each error expected there. */
class DiagnosticsTest {
    private static final String EXPECT = "// error: ";

    private static Compilation compilation;

    static List<Path> mistakes() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("src/test/resources/mistakes"))) {
            return files.sorted().toList();
        }
    }

    @BeforeAll
    static void compile(@TempDir Path output) throws IOException {
        compilation = Compilation.of(mistakes(), output);
    }

    @ParameterizedTest
    @MethodSource("mistakes")
    void reportsEachMistakeOnceAtItsLine(Path file) throws IOException {
        Stream<String> reported = ours().filter(
                        error -> Path.of(error.getSource().getName()).equals(file))
                .map(error -> error.getLineNumber() + ": " + error.getMessage(Locale.ROOT));

        assertThat(reported).containsExactlyInAnyOrderElementsOf(expected(file));
    }

    @Test
    void everyTagIsProvokedAndDocumented() throws IOException {
        List<String> tags = Arrays.stream(Tag.values()).map(Tag::label).toList();

        assertThat(ours().map(error -> error.getMessage(Locale.ROOT).split("[\\[\\]]", 3)[1]))
                .hasSameElementsAs(tags);
        assertThat(Files.readString(Path.of("../docs/schemas.md"))).contains(tags);
    }

    private static Stream<Diagnostic<? extends JavaFileObject>> ours() {
        return compilation.diagnostics().stream()
                .filter(error -> error.getCode().equals("compiler.err.proc.messager"));
    }

    private static List<String> expected(Path file) throws IOException {
        List<String> lines = Files.readAllLines(file);
        List<String> expected = new ArrayList<>();
        int codeLine = 0;
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i).strip();
            if (line.startsWith(EXPECT)) {
                expected.add(codeLine + ": " + line.substring(EXPECT.length()));
            } else {
                codeLine = i + 1;
            }
        }
        return expected;
    }
}
