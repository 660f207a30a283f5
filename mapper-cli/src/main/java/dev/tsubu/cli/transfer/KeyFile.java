package dev.tsubu.cli.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tsubu.LimitExceededException;
import dev.tsubu.cli.console.Console;
import dev.tsubu.cli.console.Exit;
import dev.tsubu.cli.console.Failure;
import dev.tsubu.cli.json.BadValue;
import dev.tsubu.cli.json.JsonReader;
import dev.tsubu.cli.json.RowParser;
import dev.tsubu.cli.store.RawRow;
import dev.tsubu.cli.store.RawTable;
import dev.tsubu.internal.schema.ModelDescriptor;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.URLDecoder;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.Charsets;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a list of keys. A line is a key's parts as a spreadsheet saves a row of cells, or a JSON array of them, or a
 * line of memcached's {@code lru_crawler metadump}, which also tells when the row expires.
 */
final class KeyFile {
    private static final Pattern DUMPED = Pattern.compile("key=(\\S+) exp=(-?\\d{1,12}) .*");
    private static final Pattern CONTROL = Pattern.compile("[\\x00-\\x08\\x0b-\\x1f]");

    private final RawTable table;
    private final String name;
    private final KeyCells cells;
    private boolean isDump;
    private boolean lacksEnd;

    private KeyFile(RawTable table, String name) {
        this.table = table;
        this.name = name;
        this.cells = new KeyCells(table.model());
    }

    /** Checks the whole file, and adds each key of the table to the spool as a row without a value. */
    static void read(String file, RawTable table, Console console, Spool keys) throws IOException {
        KeyFile parser = new KeyFile(table, Console.nameOf(file));
        try (BufferedReader in = textOf(parser.name, new BufferedInputStream(console.open(file)))) {
            long number = 1;
            for (String line = in.readLine(); line != null; line = in.readLine(), number++) {
                RawRow key = parser.parse(line, number);
                if (key != null) {
                    keys.add(number, key);
                }
            }
        } catch (CharacterCodingException e) {
            throw new Failure(Exit.REFUSED, parser.name + " is not UTF-8 text; save it as UTF-8");
        }
        if (parser.lacksEnd) {
            throw new Failure(
                    Exit.REFUSED,
                    parser.name + " is a dump without its last line END, so it may be cut short. Dump again, or add"
                            + " that line if you chose these keys");
        }
        if (keys.count() == 0 && !parser.isDump) {
            throw new Failure(Exit.NOT_FOUND, parser.name + " lists no key");
        }
    }

    /** Returns whether a list is memcached's dump, in a file that can be read again. */
    static boolean isDumpFile(String file) throws IOException {
        if (file.equals("-") || !Files.isRegularFile(Path.of(file))) {
            return false;
        }
        try (BufferedReader in = textOf(file, new BufferedInputStream(Files.newInputStream(Path.of(file))))) {
            return in.lines()
                    .map(String::strip)
                    .filter(line -> !line.isEmpty())
                    .limit(1)
                    .anyMatch(DUMPED.asMatchPredicate());
        } catch (UncheckedIOException notText) {
            // Reading its keys says so.
            return false;
        }
    }

    private static BufferedReader textOf(String name, BufferedInputStream in) throws IOException {
        FileKind.unlessText(in).ifPresent(kind -> {
            throw new Failure(
                    Exit.REFUSED,
                    name + " looks like " + kind + ". --keys needs text, with a key on each line; save it as CSV");
        });
        BOMInputStream bytes = BOMInputStream.builder()
                .setInputStream(in)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
        return new BufferedReader(new InputStreamReader(
                bytes, Charsets.toCharset(bytes.getBOMCharsetName(), UTF_8).newDecoder()));
    }

    private @Nullable RawRow parse(String text, long number) {
        String line = text.strip();
        try {
            Matcher dumped = DUMPED.matcher(line);
            if (dumped.matches()) {
                isDump = true;
                lacksEnd = true;
                return ofDump(dumped);
            }
            if (isDump && line.equals("END")) {
                lacksEnd = false;
                return null;
            }
            List<String> parts = partsOf(text);
            return parts.isEmpty() ? null : new RawRow(Keys.of(table, parts), new byte[0], RawRow.UNKNOWN);
        } catch (BadValue e) {
            throw refusal(number, e.getMessage() + ". A key that starts with [ is written [\"[like this]\"]");
        } catch (IllegalArgumentException | LimitExceededException e) {
            ModelDescriptor model = table.model();
            boolean composite = model != null && model.keyColumns().size() > 1 && !line.matches(".*[\t,;\"].*");
            throw refusal(number, Failure.reasonOf(e) + (composite ? ". Put a tab or a comma between the parts" : ""));
        }
    }

    /** Returns no part for a line that holds no key. */
    private List<String> partsOf(String line) {
        if (CONTROL.matcher(line).find()) {
            throw new IllegalArgumentException("it holds a control character; is the file UTF-8 text?");
        }
        return line.strip().startsWith("[") ? RowParser.keyParts(JsonReader.parse(line)) : cells.of(line);
    }

    private @Nullable RawRow ofDump(Matcher dumped) {
        String whole = URLDecoder.decode(dumped.group(1).replace("+", "%2B"), UTF_8);
        long seconds = Long.parseLong(dumped.group(2));
        return whole.startsWith(table.prefix())
                ? new RawRow(
                        whole.substring(table.prefix().length()),
                        new byte[0],
                        seconds <= 0 ? RawRow.NEVER : seconds * 1000)
                : null;
    }

    private Failure refusal(long line, String problem) {
        return new Failure(Exit.REFUSED, name + " line " + line + ": " + problem);
    }
}
