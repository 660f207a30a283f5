package dev.tsubu.it.docs;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The README's program: its sources by file name, and the lines that its comments say it prints. */
public record Sample(Map<String, String> files, List<String> output) {
    private static final Pattern SOURCE = Pattern.compile("(?s)```java\n(.*?public (?:class|record) (\\w+).*?)```");
    private static final Pattern PRINTED = Pattern.compile("// prints (.*)");

    public static Sample of(String readme) {
        return new Sample(
                SOURCE.matcher(readme)
                        .results()
                        .collect(Collectors.toMap(source -> source.group(2) + ".java", source -> source.group(1))),
                PRINTED.matcher(readme).results().map(line -> line.group(1)).toList());
    }
}
