package dev.tsubu.it.lock;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;

/**
 * One case of compatible.txt or incompatible.txt.
 *
 * <p>A case starts with {@code == title}. A line {@code then} parts its releases, in which {@code #3} is short for
 * {@code @Column(rename = 3)}. Each {@code refused:} starts a message that the last release must get. Where a
 * title says "confirmed", the test confirms each rename in the lock as it is asked to.
 */
record Change(String title, List<String> releases, List<String> problems) {
    static List<Change> readAll(String resource) throws IOException {
        try (InputStream in = Change.class.getResourceAsStream(resource)) {
            return Arrays.stream(new String(in.readAllBytes(), UTF_8).split("(?m)^== "))
                    .skip(1)
                    .map(Change::parse)
                    .toList();
        }
    }

    private static Change parse(String text) {
        String[] titleAndRest = text.split("\\R", 2);
        List<String> parts = List.of(titleAndRest[1].split("(?m)^refused:"));
        return new Change(
                titleAndRest[0],
                Arrays.stream(parts.get(0).split("(?m)^then$"))
                        .map(release -> release.strip()
                                .replaceAll("#(\\d+)", "@Column(rename = $1)")
                                .replaceAll("\\b(record|enum|class|sealed interface) ", "public static $1 "))
                        .toList(),
                parts.stream()
                        .skip(1)
                        .map(problem -> problem.strip().replaceAll("\\s+", " "))
                        .toList());
    }

    @Override
    public String toString() {
        return title;
    }
}
