package dev.tsubu.cli.size;

import dev.tsubu.cli.console.Console;
import dev.tsubu.cli.console.Counts;
import dev.tsubu.cli.json.Json;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Lays a table's {@link Sizes} out as text. */
public final class SizeReport {
    private final Sizes sizes;
    private final Console console;

    public SizeReport(Sizes sizes, Console console) {
        this.sizes = sizes;
        this.console = console;
    }

    public void print(String table) {
        console.print(table + ": " + Counts.rows(sizes.rows) + ", " + Counts.number(total())
                + " bytes in keys and values; the largest value has " + Counts.number(sizes.largest));
        console.print("");
        print(columns());
        console.print("");
        print(savings());
        if (!sizes.hasSchema()) {
            console.print("");
            console.print("With --schema, embedded types and enums count too, and the key columns are not guessed.");
        }
    }

    private List<List<String>> columns() {
        List<List<String>> lines = new ArrayList<>();
        lines.add(List.of("column", "rows", "nulls", "name bytes", "value bytes", "bytes", "per row", "share"));
        long headers = sizes.valueBytes;
        List<Sizes.Tally> largestFirst = new ArrayList<>(sizes.columns.values());
        largestFirst.sort(Comparator.comparingLong(Sizes.Tally::bytes).reversed());
        for (Sizes.Tally column : largestFirst) {
            List<String> counts = Stream.of(column.rows, column.nulls, column.nameBytes, column.valueBytes)
                    .map(Counts::number)
                    .toList();
            lines.add(line(Json.shortened(column.label).replaceAll("\\p{Cc}", "?"), counts, column.bytes()));
            headers -= column.bytes();
        }
        List<String> blank = Collections.nCopies(4, "");
        lines.add(line("(map header)", blank, headers));
        lines.add(line("(key)", blank, sizes.keyBytes));
        lines.add(line("total", blank, total()));
        return lines;
    }

    private List<List<String>> savings() {
        List<Sizes.Tally> keys = sizes.keyColumns();
        Saving all = sum(sizes.columns.values().stream());
        long keyBytes = keys.stream().mapToLong(Sizes.Tally::bytes).sum();
        return List.of(
                List.of("would save", "bytes", "per row", "share"),
                line("@Column(rename)", List.of(), all.renames()),
                line("@StripKeys", List.of(), keyBytes),
                line("@IgnoreNull", List.of(), all.nulls()),
                line("all three", List.of(), all.both() - sum(keys.stream()).both() + keyBytes));
    }

    private List<String> line(String label, List<String> counts, long bytes) {
        List<String> cells = new ArrayList<>(List.of(label));
        cells.addAll(counts);
        cells.add(Counts.number(bytes));
        cells.add(String.format(Locale.ROOT, "%.1f", (double) bytes / sizes.rows));
        cells.add(String.format(Locale.ROOT, "%.1f%%", 100.0 * bytes / total()));
        return cells;
    }

    private void print(List<List<String>> lines) {
        int[] widths = new int[lines.get(0).size()];
        lines.forEach(line ->
                Arrays.setAll(widths, i -> Math.max(widths[i], line.get(i).length())));
        for (List<String> line : lines) {
            StringBuilder text = new StringBuilder();
            for (int i = 0; i < widths.length; i++) {
                String padding = " ".repeat(widths[i] - line.get(i).length());
                text.append(i == 0 ? line.get(i) + padding : "  " + padding + line.get(i));
            }
            console.print(text.toString());
        }
    }

    private long total() {
        return sizes.keyBytes + sizes.valueBytes;
    }

    private static Saving sum(Stream<Sizes.Tally> columns) {
        return columns.map(column -> column.saving).reduce(Saving.NONE, Saving::plus);
    }
}
