package dev.tsubu.cli;

import dev.tsubu.MapperException;
import dev.tsubu.internal.tool.RawRow;
import dev.tsubu.internal.tool.RawTable;
import dev.tsubu.internal.tool.RawWriter;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code tsubu import}. */
@Command(
        name = "import",
        description = {
            "Stores rows from JSON Lines, replacing those with the same keys.",
            "",
            "Every line is checked before any is written. With --schema the table's indexes are maintained. Without"
                    + " it they are marked not ready, until the application calls rebuildIndexes().",
            ""
        },
        footer = """

                Examples:
                  tsubu import redis://localhost user user.jsonl --schema tsubu.lock
                  echo '{"id":42,"email":"a@example.com"}' |
                    tsubu import drip:data user --schema tsubu.lock""")
final class ImportCommand implements Action {
    @Mixin
    TableArguments target = new TableArguments();

    @Parameters(index = "2", arity = "0..1", paramLabel = "FILE", description = "The rows; standard input if left out.")
    String file = "-";

    @Option(names = "--check", description = "Only check the lines, and write nothing.")
    boolean checkOnly;

    @Override
    public Exit run(Console console) throws IOException {
        try (InputStream in = console.open(file);
                Spool rows = new Spool()) {
            return target.use(console, !checkOnly, table -> {
                RawWriter writer = new RawWriter(table);
                writer.checkIndexes();
                stage(new JsonReader(in), table, writer, rows, console);
                if (rows.count() == 0) {
                    throw new Failure(Exit.NOT_FOUND, Console.nameOf(file) + " holds no row. Nothing was written.");
                }
                if (checkOnly) {
                    console.note("Checked " + Words.rows(rows.count()) + ". Nothing was written.");
                    return Exit.OK;
                }
                return store(rows, table, writer, console);
            });
        }
    }

    private void stage(JsonReader lines, RawTable table, RawWriter writer, Spool rows, Console console)
            throws IOException {
        RowParser parser = new RowParser(table.model());
        Problems bad = new Problems(console);
        for (Json line = next(lines); line != null; line = next(lines)) {
            try {
                KeyedRow parsed = parser.parse(line);
                RawRow row = new RawRow(table.keyOf(parsed.key()), parsed.value(), parsed.expiresAt());
                writer.check(table.fromNative(row));
                rows.add(lines.line(), row);
                console.progress("Checked", rows.count());
            } catch (BadValue e) {
                bad.add(place(lines.line()) + e.explain());
            } catch (MapperException | IllegalArgumentException e) {
                bad.add(place(lines.line()) + ": " + Failure.reasonOf(e));
            }
        }
        if (bad.count() > 0) {
            throw new Failure(
                    Exit.REFUSED, Words.count(bad.count(), "line is", "lines are") + " bad. Nothing was written.");
        }
    }

    private @Nullable Json next(JsonReader lines) throws IOException {
        try {
            return lines.next();
        } catch (Failure malformed) {
            throw new Failure(Exit.REFUSED, Console.nameOf(file) + " " + malformed.getMessage())
                    .and("Nothing was written.");
        }
    }

    private Exit store(Spool rows, RawTable table, RawWriter writer, Console console) {
        Load load = new Load(table, console, row -> place(row.line()));
        try {
            if (table.model() == null) {
                load.writePastIndexes(rows, writer::put);
            } else {
                load.write(rows, writer::put);
            }
        } catch (MapperException e) {
            throw load.stoppedBy(e).and(whatIsLeft(load));
        }
        console.note("Imported into '" + table.name() + "': " + load.summary() + ".");
        load.noteIndexesNotReady();
        return load.isComplete() ? Exit.OK : Exit.INCOMPLETE;
    }

    private static String whatIsLeft(Load load) {
        List<Spool.Spooled> open = load.interrupted();
        if (load.changedNothing()) {
            return "Nothing was written.";
        }
        String where = open.isEmpty()
                ? "Stopped after the last line"
                : "Stopped in lines " + open.get(0).line() + " to "
                        + open.get(open.size() - 1).line() + ". Earlier lines are done, and no later one was written";
        return where + ": " + load.summary() + ". It is safe to import the whole file again.";
    }

    private String place(long line) {
        return Console.nameOf(file) + " line " + line;
    }
}
