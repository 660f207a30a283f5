package dev.tsubu.cli.command;

import dev.tsubu.cli.console.Action;
import dev.tsubu.cli.console.Console;
import dev.tsubu.cli.console.Exit;
import dev.tsubu.cli.console.Failure;
import dev.tsubu.cli.store.DripPlace;
import dev.tsubu.cli.store.RawStore;
import dev.tsubu.cli.transfer.TableCopy;
import dev.tsubu.internal.schema.ModelDescriptor;
import dev.tsubu.spi.StoreUri;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code tsubu copy}. */
@Command(
        name = "copy",
        description = {
            "Copies tables to another store or namespace, with their bytes, remaining expiry and indexes.",
            "",
            "Every row is checked before any is written. The copy is no snapshot: stop the writers first.",
            ""
        },
        footer = """

                Examples:
                  tsubu copy drip:data redis://localhost user order
                  tsubu copy 'redis://db?namespace=live/' 'redis://db?namespace=test/' user
                  tsubu copy memcached://old redis://new session --keys dump.txt""")
public final class CopyCommand implements Action {
    @Parameters(index = "0", paramLabel = "FROM", description = "The store to read, with its namespace.")
    String from = "";

    @Parameters(index = "1", paramLabel = "TO", description = "The store to write, with its namespace.")
    String to = "";

    @Parameters(index = "2..*", arity = "1..*", paramLabel = "MODEL", description = "Each table's name in keys.")
    List<String> names = new ArrayList<>();

    @Mixin
    SchemaOption schema = new SchemaOption();

    @Mixin
    KeysOption keys = new KeysOption();

    @Option(names = "--overwrite", description = "Replace rows that the target has already, instead of refusing.")
    boolean overwrite;

    @Option(names = "--without-indexes", description = "Copy only the rows, as to a store that has no indexes.")
    boolean withoutIndexes;

    @Override
    public Exit run(Console console) throws IOException {
        StoreUri source = StoreUri.parse(from);
        StoreUri target = StoreUri.parse(to);
        names.forEach(schema::model);
        if (placeOf(source).equals(placeOf(target))) {
            throw new Failure(Exit.USAGE, "FROM and TO are the same store and namespace");
        }
        if ("-".equals(keys.file) && names.size() > 1) {
            throw new Failure(Exit.USAGE, "For several models, --keys needs a file, not standard input");
        }
        DripPlace.requireExisting(source);
        try (RawStore reading = RawStore.open(source, console);
                // A directory can be open only once.
                RawStore writing = DripPlace.isSameDirectory(source, target)
                        ? reading.seenAs(target)
                        : RawStore.open(target, console)) {
            return copy(reading, writing, console);
        }
    }

    private Exit copy(RawStore reading, RawStore writing, Console console) throws IOException {
        List<TableCopy> copies = new ArrayList<>();
        try {
            for (String name : new LinkedHashSet<>(names)) {
                ModelDescriptor model = schema.model(name);
                TableCopy copy =
                        new TableCopy(reading.table(name, model), writing.table(name, model), keys.file, console);
                copies.add(copy);
                copy.stage(overwrite, withoutIndexes);
            }
            Set<Exit> outcomes = new HashSet<>();
            copies.forEach(copy -> outcomes.add(copy.write()));
            return outcomes.size() == 1 ? outcomes.iterator().next() : Exit.INCOMPLETE;
        } finally {
            for (TableCopy copy : copies) {
                copy.close();
            }
        }
    }

    private static List<Object> placeOf(StoreUri uri) {
        Path directory = DripPlace.directoryOf(uri);
        return List.of(
                directory == null ? uri.location() : directory.toAbsolutePath().normalize(),
                uri.options().getOrDefault("stream", ""),
                uri.options().getOrDefault("namespace", ""));
    }
}
