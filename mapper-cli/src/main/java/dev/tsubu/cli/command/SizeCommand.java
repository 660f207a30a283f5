package dev.tsubu.cli.command;

import dev.tsubu.cli.console.Console;
import dev.tsubu.cli.console.Exit;
import dev.tsubu.cli.size.SizeReport;
import dev.tsubu.cli.size.Sizes;
import dev.tsubu.cli.store.RawStore;
import dev.tsubu.cli.store.RawTable;
import dev.tsubu.cli.transfer.RowSource;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code tsubu size}. */
@Command(
        name = "size",
        description = "Shows where a table's bytes go, and what renames, @StripKeys and @IgnoreNull would save.",
        footer = """

                Examples:
                  tsubu size redis://localhost user --schema tsubu.lock
                  tsubu size memcached://localhost session --keys keys.txt""")
public final class SizeCommand extends TableReader {
    @Mixin
    KeysOption keys = new KeysOption();

    @Override
    Exit print(RawStore store, RawTable table, Console console) throws IOException {
        RowSource rows = new RowSource(table, keys.file, console);
        Sizes sizes = new Sizes(table.model());
        rows.forEach((row, key) -> sizes.add(table.prefix() + row.key(), key, table.toNative(row)));
        if (rows.found() > 0) {
            new SizeReport(sizes, console).print(table.name());
            console.flush();
            if (!table.format().isNative()) {
                console.note("These are the sizes that the rows would have in the native format.");
            }
        }
        return rows.conclude();
    }
}
