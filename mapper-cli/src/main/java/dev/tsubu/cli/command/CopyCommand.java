package dev.tsubu.cli.command;

import dev.tsubu.cli.console.Action;
import dev.tsubu.cli.console.Console;
import dev.tsubu.cli.console.Exit;
import dev.tsubu.cli.console.Failure;
import dev.tsubu.cli.store.DripPlace;
import dev.tsubu.cli.store.RawStore;
import dev.tsubu.cli.store.RawTable;
import dev.tsubu.cli.store.SameStore;
import dev.tsubu.cli.store.TargetStore;
import dev.tsubu.cli.transfer.CountSource;
import dev.tsubu.cli.transfer.CounterCopy;
import dev.tsubu.cli.transfer.CounterCopy.Replacing;
import dev.tsubu.cli.transfer.TableCopy;
import dev.tsubu.internal.schema.ModelDescriptor;
import dev.tsubu.spi.StoreUri;
import java.io.IOException;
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
            "Copies tables to another store or namespace, with their bytes, remaining expiry and indexes. Counters"
                    + " belong to no table, and are copied by name.",
            "",
            "Every row is checked before any is written. The copy is no snapshot: stop the writers first.",
            ""
        },
        footer = """

                Examples:
                  tsubu copy drip:data redis://localhost user order --counters ids
                  tsubu copy 'redis://db?namespace=live/' 'redis://db?namespace=test/' user
                  tsubu copy memcached://old redis://new session --keys dump.txt""")
public final class CopyCommand implements Action {
    @Parameters(index = "0", paramLabel = "FROM", description = "The store to read, with its namespace.")
    String from = "";

    @Parameters(index = "1", paramLabel = "TO", description = "The store to write, with its namespace.")
    String to = "";

    @Parameters(index = "2..*", arity = "0..*", paramLabel = "MODEL", description = "Each table's name in keys.")
    List<String> names = new ArrayList<>();

    @Mixin
    SchemaOption schema = new SchemaOption();

    @Mixin
    KeysOption keys = new KeysOption();

    @Option(
            names = "--overwrite",
            description = "Replace rows and counts that the target has already, instead of refusing.")
    boolean overwrite;

    @Option(names = "--without-indexes", description = "Copy only the rows, as to a store that has no indexes.")
    boolean withoutIndexes;

    @Option(
            names = "--counters",
            paramLabel = "NAME",
            description = "Copy the counters of this name. It can be repeated.")
    List<String> counters = new ArrayList<>();

    @Option(names = "--without-counters", description = "Copy only tables, though the source has counters.")
    boolean withoutCounters;

    @Override
    public Exit run(Console console) throws IOException {
        StoreUri source = StoreUri.parse(from);
        StoreUri target = StoreUri.parse(to);
        names.forEach(schema::model);
        if (names.isEmpty() && counters.isEmpty()) {
            throw new Failure(Exit.USAGE, "Name what to copy: a MODEL, or --counters NAME");
        }
        if (withoutCounters && !counters.isEmpty()) {
            throw new Failure(Exit.USAGE, "Give either --counters or --without-counters");
        }
        if ("-".equals(keys.file) && names.size() > 1) {
            throw new Failure(Exit.USAGE, "For several models, --keys needs a file, not standard input");
        }
        DripPlace.requireExisting(source);
        boolean oneDirectory = DripPlace.isSameDirectory(source, target);
        try (RawStore reading = RawStore.open(source, console);
                TargetStore writing =
                        oneDirectory ? TargetStore.within(reading, target, console) : TargetStore.open(to, console)) {
            String probed = names.isEmpty() ? "counters" : names.get(0);
            RawTable read = reading.table(probed, null);
            RawTable written = writing.forChecking().table(probed, null);
            // Nobody else can have a directory open, so only its own path leads to it.
            boolean servers = DripPlace.directoryOf(source) == null && DripPlace.directoryOf(target) == null;
            boolean same = servers
                    ? SameStore.check(read, written)
                    : (oneDirectory && read.prefix().equals(written.prefix()));
            if (same) {
                throw new Failure(
                        Exit.USAGE, "FROM and TO are the same store and namespace, or have a server in common");
            }
            return copy(reading, writing, console);
        }
    }

    private Exit copy(RawStore reading, TargetStore writing, Console console) throws IOException {
        List<TableCopy> copies = new ArrayList<>();
        try (CounterCopy counts = withoutCounters ? null : counterCopy(reading, console)) {
            if (counts != null) {
                counts.stage(writing.forChecking());
            }
            for (String name : new LinkedHashSet<>(names)) {
                ModelDescriptor model = schema.model(name);
                TableCopy copy = new TableCopy(
                        reading.table(name, model), writing.forChecking().table(name, model), keys.file, console);
                copies.add(copy);
                copy.stage(overwrite, withoutIndexes);
            }
            Set<Exit> outcomes = new HashSet<>();
            for (TableCopy copy : copies) {
                outcomes.add(copy.write(writing));
            }
            if (counts != null) {
                outcomes.addAll(counts.write(writing));
            }
            return outcomes.size() == 1 ? outcomes.iterator().next() : Exit.INCOMPLETE;
        } finally {
            for (TableCopy copy : copies) {
                copy.close();
            }
        }
    }

    private CounterCopy counterCopy(RawStore reading, Console console) throws IOException {
        CountSource source = names.isEmpty()
                ? CountSource.listed(reading, keys.file, console)
                : CountSource.besideRows(reading, keys.file, console);
        Replacing withOverwrite = names.isEmpty() ? Replacing.ALL : Replacing.UNLESS_LOWERED;
        return new CounterCopy(reading, source, counters, overwrite ? withOverwrite : Replacing.NONE, console);
    }
}
