package dev.tsubu.cli.command;

import dev.tsubu.cli.console.Console;
import dev.tsubu.cli.console.Exit;
import dev.tsubu.cli.store.DripPlace;
import dev.tsubu.cli.store.RawStore;
import dev.tsubu.cli.store.RawTable;
import dev.tsubu.internal.schema.ModelDescriptor;
import dev.tsubu.spi.StoreUri;
import java.io.IOException;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The arguments that name one table. */
final class TableArguments {
    @Parameters(index = "0", paramLabel = "URI", description = "The store, with its namespace.")
    String uri = "";

    @Parameters(index = "1", paramLabel = "MODEL", description = "The table's name in keys.")
    String name = "";

    @Mixin
    SchemaOption schema = new SchemaOption();

    /** Runs a job that only reads the table. A Drip's directory must exist. */
    Exit read(Console console, Job job) throws IOException {
        StoreUri store = StoreUri.parse(uri);
        ModelDescriptor model = schema.model(name);
        DripPlace.requireExisting(store);
        try (RawStore opened = RawStore.open(store, console)) {
            return job.run(opened.table(name, model));
        }
    }

    interface Job {
        Exit run(RawTable table) throws IOException;
    }
}
