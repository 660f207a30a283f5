package dev.tsubu.cli.transfer;

import dev.tsubu.internal.schema.ColumnDescriptor;
import dev.tsubu.internal.schema.ModelDescriptor;
import dev.tsubu.internal.schema.StoredType.Scalar;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.jspecify.annotations.Nullable;

/** Splits the lines of one list of keys into cells, as spreadsheets quote and separate them. */
final class KeyCells {
    private final List<ColumnDescriptor> columns;
    private final List<String> separators;
    private boolean started;

    KeyCells(@Nullable ModelDescriptor model) {
        columns = model == null ? List.of() : model.keyColumns();
        // Only a schema can tell that a comma or a semicolon is no part of a key.
        separators = columns.size() > 1 || !isAllText() ? List.of("\t", ",", ";") : List.of("\t");
    }

    /**
     * Returns a line's cells, or none for an empty row or a heading.
     *
     * @throws IllegalArgumentException if its quotes do not enclose whole cells
     */
    List<String> of(String line) {
        List<String> cells = split(line);
        boolean first = !started && !cells.isEmpty();
        started |= first;
        return first && isHeading(cells) ? List.of() : cells;
    }

    /** Splits by the first separator in the line that gives each key column a cell. */
    private List<String> split(String line) {
        for (String separator : separators) {
            List<String> cells = line.contains(separator) ? split(line, separator) : null;
            if (cells != null && (cells.isEmpty() || cells.size() == columns.size())) {
                return cells;
            }
        }
        List<String> cells = split(line, "\t");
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

    /** Returns whether the cells name the key columns. Where all those are text, such a line may be a key too. */
    private boolean isHeading(List<String> cells) {
        return !isAllText()
                && cells.size() == columns.size()
                && IntStream.range(0, cells.size())
                        .allMatch(i -> plain(cells.get(i))
                                .equalsIgnoreCase(plain(columns.get(i).name())));
    }

    private boolean isAllText() {
        return columns.stream().allMatch(column -> column.type() == Scalar.STRING);
    }

    private static String plain(String name) {
        return name.replaceAll("[_ ]", "");
    }
}
