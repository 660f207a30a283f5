package dev.tsubu.cli.transfer;

import static java.util.Objects.requireNonNullElse;

import dev.tsubu.internal.schema.ColumnDescriptor;
import dev.tsubu.internal.schema.ModelDescriptor;
import dev.tsubu.internal.schema.StoredType.Scalar;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.jspecify.annotations.Nullable;

/** Splits the lines of one list of keys into cells, as spreadsheets quote and separate them. */
final class KeyCells {
    private static final List<String> ALL_SEPARATORS = List.of("\t", ",", ";");

    private final List<String> allNames;
    private final List<ColumnDescriptor> columns;
    private final List<String> separators;
    private boolean started;
    private @Nullable Heading heading;

    KeyCells(@Nullable ModelDescriptor model) {
        allNames = model == null
                ? List.of()
                : model.row().columns().stream()
                        .map(column -> plain(column.name()))
                        .toList();
        columns = model == null ? List.of() : model.keyColumns();
        // Only a schema can tell that a comma or a semicolon is no part of a key.
        separators = columns.size() > 1 || !isAllText() ? ALL_SEPARATORS : List.of("\t");
    }

    /**
     * Returns the parts of a line's key, or none for an empty row or a heading.
     *
     * @throws IllegalArgumentException if its quotes do not enclose whole cells, or it does not fit the heading
     */
    List<String> of(String line) {
        if (heading != null) {
            return under(heading, line);
        }
        // Excel takes the separator from such a first line.
        if (!started && !line.matches(separators.contains(",") ? "sep=[,;]|[,;\\s]*" : "sep=[,;]|\\s*")) {
            started = true;
            heading = headingOf(line);
        }
        return started && heading == null ? split(line.strip()) : List.of();
    }

    /** Returns null unless the line names each key column. One word that could be a key itself is no heading. */
    private @Nullable Heading headingOf(String line) {
        for (String separator : ALL_SEPARATORS) {
            List<String> names = requireNonNullElse(split(line, separator), List.<String>of()).stream()
                    .map(KeyCells::plain)
                    .toList();
            List<Integer> places = columns.stream()
                    .map(column -> names.indexOf(plain(column.name())))
                    .toList();
            if (!places.contains(-1)
                    && (!isAllText()
                            || names.stream().filter(allNames::contains).count() > 1)) {
                return new Heading(separator, places, names.size());
            }
        }
        return null;
    }

    private List<String> under(Heading above, String line) {
        List<String> cells = requireCells(split(line, above.separator()));
        if (cells.size() > above.width()) {
            throw new IllegalArgumentException("it has " + cells.size() + " cells, and the heading " + above.width()
                    + ". Put quotes around a cell that holds the separator");
        }
        return cells.isEmpty()
                ? cells
                : above.places().stream()
                        .map(place -> place < cells.size() ? cells.get(place) : "")
                        .toList();
    }

    /** Splits by the first separator in the line that gives each key column a cell. */
    private List<String> split(String line) {
        for (String separator : separators) {
            List<String> cells = line.contains(separator) ? split(line, separator) : null;
            if (cells != null && (cells.isEmpty() || cells.size() == columns.size())) {
                return cells;
            }
        }
        return requireCells(split(line, "\t"));
    }

    private static List<String> requireCells(@Nullable List<String> cells) {
        if (cells == null) {
            throw new IllegalArgumentException(
                    "a quote does not enclose a whole cell. List only the key's columns, with"
                            + " tabs between them. A key that starts with a quote is written [\"\\\"like this\"]");
        }
        return cells;
    }

    /** Returns the cells without the empty ones that a spreadsheet adds at the end, or null if the quotes are wrong. */
    private @Nullable List<String> split(String line, String separator) {
        List<String> cells = line.contains("\"")
                ? unquoted(line, separator)
                : Arrays.stream(line.split(separator, -1)).map(String::strip).toList();
        if (cells == null) {
            return null;
        }
        int end = cells.size();
        while (end > 0 && cells.get(end - 1).isEmpty()) {
            end--;
        }
        // The last parts of a key may be empty text.
        return cells.subList(0, end == 0 ? 0 : Math.max(end, Math.min(cells.size(), columns.size())));
    }

    private static @Nullable List<String> unquoted(String line, String separator) {
        CSVFormat format = CSVFormat.DEFAULT
                .builder()
                .setDelimiter(separator)
                .setIgnoreSurroundingSpaces(true)
                .get();
        try (CSVParser parser = CSVParser.parse(line, format)) {
            return parser.getRecords().get(0).toList();
        } catch (IOException | UncheckedIOException malformed) {
            return null;
        }
    }

    private boolean isAllText() {
        return columns.stream().allMatch(column -> column.type() == Scalar.STRING);
    }

    private static String plain(String name) {
        return name.replaceAll("[_ ]", "").toLowerCase(Locale.ROOT);
    }

    /** A first line that names the columns, with the place of each key column among its cells. */
    private record Heading(String separator, List<Integer> places, int width) {}
}
