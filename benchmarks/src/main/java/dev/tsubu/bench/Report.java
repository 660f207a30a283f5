package dev.tsubu.bench;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Writes the generated part of docs/performance.md, and its chart, from the published results. */
final class Report {
    static final String RESULTS = "benchmarks/results.json";
    static final String PAGE = "docs/performance.md";
    static final String CHART = "docs/performance.svg";
    static final String MARK = "<!-- From here on, scripts/bench --publish writes this page. -->\n";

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
        Suites.ALL.forEach(suite -> ordered.computeIfAbsent(suite.name(), stored::get));
        return ordered;
    }

    /** Returns the page with all that follows its mark made anew. */
    static String page(String old, Map<String, SuiteResult> results) {
        Bench.check(old.contains(MARK), PAGE + " has lost the line " + MARK);
        StringBuilder page = new StringBuilder(old.substring(0, old.indexOf(MARK) + MARK.length()));
        String machine = results.values().iterator().next().machine();
        page.append("\n## Results\n\nMeasured on " + machine + ".\n\n### Where a peer wins\n\n");
        page.append("| Suite | Work | Better than Tsubu |\n|---|---|---|\n");
        results.forEach((name, suite) -> suite.byWork().forEach((work, ratios) -> {
            String winners = ratios.stream()
                    .filter(Ratio::peerWins)
                    .map(ratio -> ratio.peer().name())
                    .collect(joining("; "));
            if (!winners.isEmpty()) {
                page.append(cells(name, work, winners));
            }
        }));
        results.forEach((name, suite) -> page.append(section(Suites.named(name), suite, machine)));
        return page.toString();
    }

    private static String section(Suites.Entry suite, SuiteResult result, String usualMachine) {
        StringBuilder section = new StringBuilder("\n### " + suite.name() + "\n");
        if (!result.machine().equals(usualMachine)) {
            section.append("\nMeasured on " + result.machine() + ".\n");
        }
        if (result.effort() != Effort.FULL) {
            section.append("\nFrom a `--brief` run.\n");
        }
        if (suite.traits().contains(Suites.Trait.CORES_APART) && !result.pinned()) {
            section.append("\nClient and servers could not be kept on separate cores, so these speeds may vary"
                    + " several times over.\n");
        }
        if (!result.ratios().isEmpty()) {
            section.append("\n| Work | Measured | Against | Ratio | Spread |\n|---|---|---|--:|--:|\n");
            result.byWork().values().forEach(ratios -> section.append(rows(ratios)));
        }
        if (!result.figures().isEmpty()) {
            section.append("\n| Work | Measured |\n|---|--:|\n");
            result.figures()
                    .forEach(figure ->
                            section.append(cells(figure.work(), figure.unit().format(figure.value()))));
        }
        return section.toString();
    }

    /** Returns a row for each peer of one work. Only the first names the work and gives the subject's figure. */
    private static String rows(List<Ratio> ratios) {
        StringBuilder rows = new StringBuilder();
        for (Ratio ratio : ratios) {
            boolean first = rows.isEmpty();
            String times = Ratio.digits(ratio.value()) + "×";
            rows.append(cells(
                    first ? ratio.work() : "",
                    first ? ratio.describe(ratio.subject()) : "",
                    ratio.describe(ratio.peer()),
                    ratio.peerWins() ? "**" + times + "**" : times,
                    ratio.subject().rounds().size() > 1 ? ratio.spread() : ""));
        }
        return rows.toString();
    }

    private static String cells(String... cells) {
        return "| " + String.join(" | ", cells) + " |\n";
    }
}
