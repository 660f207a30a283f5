package dev.tsubu.it.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ManualTest {
    private static final Pattern JAVA = Pattern.compile("(?s)(?:<!-- snippet: (\\S+) -->\\s*)?```java\n(.*?)```");
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]*)(?:#([^)]*))?\\)");

    static List<Path> guides() throws IOException {
        // ReadmeTest compiles the README's program itself.
        return Pages.all().stream().filter(page -> !page.equals(Pages.README)).toList();
    }

    static List<Path> pagesWithLinks() throws IOException {
        return Stream.concat(
                        Pages.all().stream(),
                        Stream.of("CHANGELOG.md", "examples/web/README.md").map(Pages.ROOT::resolve))
                .toList();
    }

    /** Line breaks are the formatter's business, and a line of {@code // ...} stands for any code. */
    @ParameterizedTest
    @MethodSource("guides")
    void eachJavaSnippetIsInAFileThatTheBuildCompiles(Path page) throws IOException {
        for (Matcher fence = JAVA.matcher(Files.readString(page)); fence.find(); ) {
            assertThat(fence.group(1)).as("the marker of%n%s", fence.group(2)).contains("/src/");
            String source = squeezed(Files.readString(Pages.ROOT.resolve(fence.group(1))));
            int from = 0;
            for (String piece : fence.group(2).split("(?m)^\\s*// \\.\\.\\.$", -1)) {
                from = source.indexOf(squeezed(piece), from);
                assertThat(from).as("%s has%n%s", fence.group(1), piece).isNotNegative();
            }
        }
    }

    @ParameterizedTest
    @MethodSource("pagesWithLinks")
    void eachLinkLeadsToAFileAndAHeading(Path page) throws IOException {
        for (Matcher link = LINK.matcher(Files.readString(page)); link.find(); ) {
            Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
            assertThat(target).exists();
            if (link.group(2) != null) {
                assertThat(anchorsOf(target)).as(link.group()).contains(link.group(2));
            }
        }
    }

    @Test
    void readmeLinksToEveryPage() throws IOException {
        assertThat(Files.readString(Pages.README))
                .contains(guides().stream()
                        .map(page -> "(docs/" + page.getFileName())
                        .toList());
    }

    private static List<String> anchorsOf(Path page) throws IOException {
        return Files.readAllLines(page).stream()
                .filter(line -> line.startsWith("#"))
                .map(line -> line.toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .strip()
                        .replace(' ', '-'))
                .toList();
    }

    private static String squeezed(String code) {
        return code.replaceAll("\\s", "");
    }
}
