package dev.tsubu.cli.transfer;

import dev.tsubu.MapperException;
import dev.tsubu.cli.console.Console;
import dev.tsubu.cli.console.Counts;
import dev.tsubu.cli.console.Exit;
import dev.tsubu.cli.console.Failure;
import dev.tsubu.cli.console.Problems;
import dev.tsubu.cli.json.BadValue;
import dev.tsubu.cli.json.Json;
import dev.tsubu.cli.json.JsonReader;
import dev.tsubu.cli.json.KeyedRow;
import dev.tsubu.cli.json.RowParser;
import dev.tsubu.cli.store.RawRow;
import dev.tsubu.cli.store.RawTable;
import dev.tsubu.cli.store.RawWriter;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The import of one file: first its lines are checked, and then its rows are written. */
public final class TableImport {
    private final String file;
    private final Console console;

    public TableImport(String file, Console console) {
        this.file = file;
        this.console = console;
    }

    public Exit run(InputStream in, RawTable table, boolean checkOnly) throws IOException {
        RawWriter writer = new RawWriter(table);
        writer.checkIndexes();
        try (Spool rows = new Spool()) {
            stage(new JsonReader(in), table, writer, rows);
            if (rows.count() == 0) {
                throw new Failure(Exit.NOT_FOUND, Console.nameOf(file) + " holds no row. Nothing was written.");
            }
            if (checkOnly) {
                console.note("Checked " + Counts.rows(rows.count()) + ". Nothing was written.");
                return Exit.OK;
            }
            return store(rows, table, writer);
        }
    }

    private void stage(JsonReader lines, RawTable table, RawWriter writer, Spool rows) throws IOException {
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
                    Exit.REFUSED, Counts.count(bad.count(), "line is", "lines are") + " bad. Nothing was written.");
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

    private Exit store(Spool rows, RawTable table, RawWriter writer) {
        RowLoader load = new RowLoader(table, console, row -> place(row.line()));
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

    private static String whatIsLeft(RowLoader load) {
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
