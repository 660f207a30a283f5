package dev.tsubu.cli.transfer;

import dev.tsubu.CorruptRowException;
import dev.tsubu.MapperException;
import dev.tsubu.cli.console.Console;
import dev.tsubu.cli.console.Exit;
import dev.tsubu.cli.console.Failure;
import dev.tsubu.cli.store.RawRow;
import dev.tsubu.cli.store.RawStore;
import dev.tsubu.cli.store.RawTable;
import dev.tsubu.spi.Capability;
import java.io.IOException;
import java.util.Collection;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds the counts of a namespace. They belong to no table, so a user who moves every table has not moved them. */
public final class CountSource {
    private static final int NAMES_SHOWN = 20;

    private final RawTable counts;
    private final Console console;
    /** Null if neither the store nor the list of keys tells of counts. */
    private final @Nullable RowSource keys;

    private final NavigableSet<String> otherNames = new TreeSet<>();
    private boolean hasMoreNames;

    private CountSource(RawTable counts, @Nullable String keyFile, Console console) {
        this.counts = counts;
        this.console = console;
        keys = keyFile != null || counts.can(Capability.SCAN) ? new RowSource(counts, keyFile, console) : null;
    }

    /** Returns all counts, for a command whose list of keys is one of rows. Only a dump has the counts as well. */
    public static CountSource besideRows(RawStore store, @Nullable String keyFile, Console console) throws IOException {
        RawTable counts = store.counts();
        boolean byDump = keyFile != null && !counts.can(Capability.SCAN) && KeyFile.isDumpFile(keyFile);
        return new CountSource(counts, byDump ? keyFile : null, console);
    }

    /** Returns the counts of a list, in which a key is the counters' name and a key of theirs; without one, all. */
    public static CountSource listed(RawStore store, @Nullable String keyFile, Console console) {
        return new CountSource(store.counts(), keyFile, console);
    }

    /** Tells the user of the counters that a command for rows leaves behind. */
    public void noteAll() throws IOException {
        try {
            forEach(Set.of(), count -> {});
            noteOthers();
        } catch (MapperException e) {
            // The rows are done, and must not be thrown away for the sake of a hint.
            console.note("Could not look for counters, which belong to no table: " + Failure.reasonOf(e));
        }
    }

    boolean canList() {
        return keys != null;
    }

    /** Hands over the key and the expiry of each count of some counters, and remembers the names of the others. */
    void forEach(Collection<String> names, Consumer<RawRow> action) throws IOException {
        if (keys == null) {
            return;
        }
        keys.forEach((row, parts) -> {
            if (parts.size() != 2) {
                throw new CorruptRowException("it is not the name of counters and a key");
            }
            if (names.contains(parts.get(0))) {
                action.accept(new RawRow(row.key(), new byte[0], row.expiresAt()));
            } else if (otherNames.add(parts.get(0)) && otherNames.size() > NAMES_SHOWN) {
                otherNames.pollLast();
                hasMoreNames = true;
            }
        });
    }

    /** Returns the names that {@link #forEach} passed over, as text for a message; null if there were none. */
    @Nullable
    String otherNames() {
        return otherNames.isEmpty() ? null : String.join(", ", otherNames) + (hasMoreNames ? " and more" : "");
    }

    /** Sums up the counts that could not be read. */
    Exit conclude() {
        return keys == null || keys.found() == 0 ? Exit.NOT_FOUND : keys.conclude();
    }

    void noteOthers() {
        if (keys == null) {
            console.note("Counters belong to no table, and " + counts.storeName() + " cannot list them. If you have"
                    + " any, move them with tsubu copy FROM TO --counters NAME --keys FILE.");
        } else if (!otherNames.isEmpty()) {
            console.note("Counters that were left behind: " + otherNames()
                    + ". To move them, run tsubu copy FROM TO --counters NAME.");
        }
    }
}
