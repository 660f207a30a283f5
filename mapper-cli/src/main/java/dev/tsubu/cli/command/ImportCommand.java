package dev.tsubu.cli.command;

import dev.tsubu.cli.console.Action;
import dev.tsubu.cli.console.Console;
import dev.tsubu.cli.console.Exit;
import dev.tsubu.cli.store.TargetStore;
import dev.tsubu.cli.transfer.TableImport;
import dev.tsubu.internal.schema.ModelDescriptor;
import java.io.IOException;
import java.io.InputStream;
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
            "Every line is checked before any is written. A table that has indexes needs --schema, by which they are"
                    + " maintained.",
            ""
        },
        footer = """

                Examples:
                  tsubu import redis://localhost user user.jsonl --schema tsubu.lock
                  echo '{"id":42,"email":"a@example.com"}' |
                    tsubu import drip:data user --schema tsubu.lock""")
public final class ImportCommand implements Action {
    @Mixin
    TableArguments target = new TableArguments();

    @Parameters(index = "2", arity = "0..1", paramLabel = "FILE", description = "The rows; standard input if left out.")
    String file = "-";

    @Option(names = "--check", description = "Only check the lines, and write nothing.")
    boolean checkOnly;

    @Override
    public Exit run(Console console) throws IOException {
        ModelDescriptor model = target.schema.model(target.name);
        try (InputStream in = console.open(file);
                TargetStore store = TargetStore.open(target.uri, console);
                TableImport rows = new TableImport(file, console)) {
            rows.stage(in, store.forChecking().table(target.name, model));
            return checkOnly
                    ? rows.reportChecked()
                    : rows.write(store.forWriting().table(target.name, model));
        }
    }
}
