package dev.tsubu.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes the generated part of docs/performance.md, and its chart, from the published results. */
final class Report {
    static final String RESULTS = "benchmarks/results.json";
    static final String PAGE = "docs/performance.md";
    static final String CHART = "docs/performance.svg";

    private static final String MARK = "<!-- From here on, scripts/bench --publish writes this page. -->\n";

    private Report() {}

    /** Adds the suites in {@code latest} to the published results of the project at {@code root}, and redraws. */
    static void publish(Path latest, Path root) throws IOException {
        for (var suite : SuiteResult.readAll(latest).entrySet()) {
            suite.getValue().save(suite.getKey(), root.resolve(RESULTS));
        }
        Map<String, SuiteResult> results = published(root);
        Files.writeString(root.resolve(PAGE), page(Files.readString(root.resolve(PAGE)), results));
        Files.writeString(root.resolve(CHART), Chart.svg(results));
    }

    /** Returns the published results in the order of a whole run. */
    static Map<String, SuiteResult> published(Path root) {
        Map<String, SuiteResult> stored = SuiteResult.readAll(root.resolve(RESULTS));
        Map<String, SuiteResult> ordered = new LinkedHashMap<>();
        Suites.all().keySet().forEach(name -> ordered.computeIfAbsent(name, stored::get));
        return ordered;
    }

    /** Returns the page with all that follows its mark made anew. */
    static String page(String old, Map<String, SuiteResult> results) {
        Bench.check(old.contains(MARK), PAGE + " has lost the line " + MARK);
        StringBuilder page = new StringBuilder(old.substring(0, old.indexOf(MARK) + MARK.length()));
        page.append("\n## Results\n\nMeasured on ")
                .append(results.values().stream()
                        .map(SuiteResult::machine)
                        .distinct()
                        .collect(Collectors.joining("; and on ")))
                .append(".\n");
        page.append("\n### Where a peer wins, or a target is missed\n");
        List<String> behind = new ArrayList<>();
        results.forEach((name, suite) -> {
            suite.ratios().stream().filter(Report::isBehind).forEach(ratio -> behind.add(row(name + ": ", ratio)));
            suite.figures().stream()
                    .filter(Figure::missesTarget)
                    .forEach(figure -> behind.add(row(name + ": ", figure)));
        });
        page.append(table(behind));
        results.forEach((name, suite) -> {
            page.append("\n### ").append(name).append('\n');
            if (suite.effort() != Effort.FULL) {
                page.append("\nFrom a `--brief` run.\n");
            }
            page.append(table(Stream.concat(
                            suite.ratios().stream().map(ratio -> row("", ratio)),
                            suite.figures().stream().map(figure -> row("", figure)))
                    .toList()));
        });
        return page.toString();
    }

    private static boolean isBehind(Ratio ratio) {
        // The other subjects are Tsubu beside itself, such as a large table beside a small one.
        boolean hasPeer = List.of("Tsubu", "Drip").contains(ratio.subject().name());
        return ratio.missesTarget() || (hasPeer && ratio.median() < 1);
    }

    private static String table(List<String> rows) {
        return "\n| Work | Measured | Against | Ratio | Spread | Target |\n|---|---|---|--:|--:|---|\n"
                + String.join("", rows);
    }

    private static String row(String prefix, Ratio ratio) {
        Double target = ratio.target();
        return cells(
                prefix + ratio.work(),
                side(ratio, ratio.subject()),
                side(ratio, ratio.peer()),
                Ratio.digits(ratio.median()) + "×",
                ratio.subject().rounds().size() > 1 ? ratio.spread() : "",
                target == null ? "" : verdict(Ratio.digits(target) + "×", ratio.missesTarget()));
    }

    private static String row(String prefix, Figure figure) {
        Double target = figure.target();
        return cells(
                prefix + figure.work(),
                figure.unit().format(figure.value()),
                "",
                "",
                "",
                target == null ? "" : verdict(figure.unit().format(target), figure.missesTarget()));
    }

    private static String side(Ratio ratio, Ratio.Side side) {
        return side.name() + ": " + ratio.unit().format(side.median());
    }

    private static String verdict(String target, boolean missed) {
        return missed ? target + ", **missed**" : target;
    }

    private static String cells(String... cells) {
        return "| " + String.join(" | ", cells) + " |\n";
    }
}
