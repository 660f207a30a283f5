package dev.tsubu.cli.command;

import dev.tsubu.StoreUnavailableException;
import dev.tsubu.cli.console.Console;
import dev.tsubu.cli.console.Counts;
import dev.tsubu.cli.console.Exit;
import dev.tsubu.cli.console.Failure;
import dev.tsubu.cli.json.JsonWriter;
import dev.tsubu.cli.json.KeyedRow;
import dev.tsubu.cli.json.RowRenderer;
import dev.tsubu.cli.store.RawStore;
import dev.tsubu.cli.store.RawTable;
import dev.tsubu.cli.transfer.CountSource;
import dev.tsubu.cli.transfer.RowSource;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code tsubu export}. */
@Command(
        name = "export",
        description = "Writes a table as JSON Lines, which import reads back with no loss.",
        footer = """

                Examples:
                  tsubu export redis://localhost user --schema tsubu.lock --output user.jsonl
                  tsubu export memcached://localhost session --keys keys.txt""")
public final class ExportCommand extends TableReader {
    @Mixin
    KeysOption keys = new KeysOption();

    @Override
    Exit print(RawStore store, RawTable table, Console console) throws IOException {
        RowSource rows = new RowSource(table, keys.file, console);
        RowRenderer renderer = new RowRenderer(table.model());
        try {
            rows.forEach((row, key) -> console.print(JsonWriter.line(
                    renderer.render(new KeyedRow(key, RawTable.detached(table.toNative(row)), row.expiresAt())))));
        } catch (StoreUnavailableException e) {
            throw new Failure(Exit.UNAVAILABLE, Failure.reasonOf(e))
                    .and("The export is incomplete: it has " + Counts.rows(rows.found()) + ".");
        }
        console.flush();
        renderer.explain(console);
        if (rows.expiryUnknown()) {
            console.note("This " + table.storeName()
                    + " does not tell when a row expires, so these rows have no $expires."
                    + " To keep it, give --keys the output of memcached's 'lru_crawler metadump all'.");
        }
        Exit exit = rows.conclude();
        if (rows.found() > 0) {
            console.note("Exported " + Counts.rows(rows.found()) + ".");
            CountSource.besideRows(store, keys.file, console).noteAll();
        }
        return exit;
    }
}
