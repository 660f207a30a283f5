package dev.tsubu.cli.command;

import dev.tsubu.cli.console.Action;
import dev.tsubu.cli.console.Console;
import dev.tsubu.cli.console.Exit;
import dev.tsubu.cli.store.DripPlace;
import dev.tsubu.cli.store.RawStore;
import dev.tsubu.cli.store.RawTable;
import dev.tsubu.internal.schema.ModelDescriptor;
import dev.tsubu.spi.StoreUri;
import java.io.IOException;
import picocli.CommandLine.Mixin;

/** A command that only reads a table, and prints what it finds. A Drip's directory must exist. */
abstract class TableReader implements Action {
    @Mixin
    TableArguments source = new TableArguments();

    @Mixin
    OutputOption output = new OutputOption();

    abstract Exit print(RawStore store, RawTable table, Console console) throws IOException;

    @Override
    public final Exit run(Console console) throws IOException {
        return output.run(console, this::open);
    }

    private Exit open(Console console) throws IOException {
        StoreUri uri = StoreUri.parse(source.uri);
        ModelDescriptor model = source.schema.model(source.name);
        DripPlace.requireExisting(uri);
        try (RawStore store = RawStore.open(uri, console)) {
            return print(store, store.table(source.name, model), console);
        }
    }
}
