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
import dev.tsubu.cli.store.IndexGuard;
import dev.tsubu.cli.store.RawRow;
import dev.tsubu.cli.store.RawTable;
import dev.tsubu.cli.store.RawWriter;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The import of one file: first its lines are checked, and then its rows are written. */
public final class TableImport implements AutoCloseable {
    private final String file;
    private final Console console;
    private final Spool rows;

    public TableImport(String file, Console console) throws IOException {
        this.file = file;
        this.console = console;
        this.rows = new Spool();
    }

    /** Reads the lines, and refuses them if the table cannot take them all. It writes nothing. */
    public void stage(InputStream in, RawTable table) throws IOException {
        RawWriter writer = new RawWriter(table);
        writer.checkIndexes();
        refuseUnknownIndexes(table);
        BufferedInputStream buffered = new BufferedInputStream(in);
        FileKind.unlessJson(buffered).ifPresent(kind -> {
            throw Failure.refusal(Console.nameOf(file) + " looks like " + kind + ". import needs JSON Lines:"
                    + " one object for each row, such as {\"id\":1,\"name\":\"Ada\"}");
        });
        check(new JsonReader(buffered), table, writer);
        if (rows.count() == 0) {
            throw new Failure(Exit.NOT_FOUND, Console.nameOf(file) + " holds no row. Nothing was written.");
        }
    }

    /** Ends an import that was only to check the lines. */
    public Exit reportChecked() {
        console.note("Checked " + Counts.rows(rows.count()) + repeats() + ". Nothing was written.");
        return Exit.OK;
    }

    /** Writes the rows that were staged. */
    public Exit write(RawTable table) {
        // Checking a large file takes long enough for an application to start an index.
        refuseUnknownIndexes(table);
        RawWriter writer = new RawWriter(table);
        RowLoader load = new RowLoader(table, console, row -> place(row.line()), true);
        try {
            if (table.model() == null) {
                load.writePastIndexes(rows, writer::put, List.of());
            } else {
                load.write(rows, writer::put);
            }
        } catch (MapperException e) {
            throw load.stoppedBy(e).and(whatIsLeft(load));
        }
        console.note("Imported into '" + table.name() + "': " + load.summary() + repeats() + ".");
        load.noteIndexesNotReady();
        return load.isComplete() ? Exit.OK : Exit.INCOMPLETE;
    }

    @Override
    public void close() throws IOException {
        rows.close();
    }

    private static void refuseUnknownIndexes(RawTable table) {
        List<String> ids;
        try {
            ids = table.model() == null ? new IndexGuard(table).inUse() : List.of();
        } catch (MapperException e) {
            throw Failure.beforeWriting(e);
        }
        if (!ids.isEmpty()) {
            throw Failure.refusal("'" + table.name() + "' has indexes (" + String.join(", ", ids)
                    + "), which an import can maintain only by the table's schema. Add --schema tsubu.lock");
        }
    }

    private void check(JsonReader lines, RawTable table, RawWriter writer) throws IOException {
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
            throw Failure.refusal(Console.nameOf(file) + " " + malformed.getMessage());
        }
    }

    private String repeats() {
        long count = rows.repeats();
        return count == 0 ? "" : ", " + Counts.number(count) + " left out because a later line repeats the key";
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
