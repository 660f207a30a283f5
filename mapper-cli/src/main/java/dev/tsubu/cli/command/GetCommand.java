package dev.tsubu.cli.command;

import dev.tsubu.cli.console.Console;
import dev.tsubu.cli.console.Exit;
import dev.tsubu.cli.console.Failure;
import dev.tsubu.cli.json.JsonWriter;
import dev.tsubu.cli.json.KeyedRow;
import dev.tsubu.cli.json.RowRenderer;
import dev.tsubu.cli.store.RawRow;
import dev.tsubu.cli.store.RawStore;
import dev.tsubu.cli.store.RawTable;
import dev.tsubu.cli.transfer.Keys;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code tsubu get}. */
@Command(name = "get", description = "Prints one row as JSON.", footer = """

                Examples:
                  tsubu get redis://localhost user 42
                  tsubu get drip:data order_line 1001 3 --schema tsubu.lock
                  tsubu get memcached://localhost tag -- -starts-with-a-dash""")
public final class GetCommand extends TableReader {
    @Parameters(
            index = "2..*",
            arity = "1..*",
            paramLabel = "KEY",
            description = "The row's key, unescaped: one argument for each key column.")
    List<String> parts = new ArrayList<>();

    @Override
    Exit print(RawStore store, RawTable table, Console console) {
        String key = Keys.of(table, parts);
        RawRow row = table.get(List.of(key)).get(0);
        if (row == null) {
            throw new Failure(Exit.NOT_FOUND, "There is no row under the key " + table.prefix() + key + advice(table));
        }
        List<String> storedParts = Objects.requireNonNullElse(table.partsOf(key), parts);
        RowRenderer renderer = new RowRenderer(table.model());
        console.print(JsonWriter.line(
                renderer.render(new KeyedRow(storedParts, RawTable.detached(table.toNative(row)), RawRow.UNKNOWN))));
        renderer.explain(console);
        return Exit.OK;
    }

    private String advice(RawTable table) {
        if (parts.stream().anyMatch(part -> part.contains("\uFFFD"))) {
            return "\nJava could not read the argument in this locale. Set LC_ALL=C.UTF-8";
        }
        if (table.model() == null && parts.size() > 1) {
            return "\nThe arguments are the parts of one key. For several rows, use export --keys";
        }
        return parts.size() == 1 && parts.get(0).contains(":")
                ? "\nGive only what follows '" + table.prefix() + "', and each part of a composite key on its own"
                : "";
    }
}
