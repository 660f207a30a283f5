package dev.tsubu.cli;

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
final class SizeCommand implements Action {
    @Mixin
    TableArguments source = new TableArguments();

    @Mixin
    KeysOption keys = new KeysOption();

    @Override
    public Exit run(Console console) throws IOException {
        return source.use(console, false, table -> {
            RowSource rows = new RowSource(table, keys, console);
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
        });
    }
}
