package dev.tsubu.cli.transfer;

import dev.tsubu.CorruptRowException;
import dev.tsubu.cli.console.Console;
import dev.tsubu.cli.console.Counts;
import dev.tsubu.cli.console.Exit;
import dev.tsubu.cli.console.Failure;
import dev.tsubu.cli.console.Problems;
import dev.tsubu.cli.store.RawRow;
import dev.tsubu.cli.store.RawTable;
import dev.tsubu.spi.Capability;
import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One reading of a table's rows: all of them, or those of a list of keys. It tells of what it leaves out. */
public final class RowSource {
    private static final int KEYS_A_READ = 100;
    private static final int KEYS_A_SCAN = 100_000;

    private final RawTable table;
    private final @Nullable String keyFile;
    private final Console console;
    private final Problems skipped;
    private long found;
    private long missing;
    private @Nullable String firstMissing;
    private boolean expiryUnknown;

    public RowSource(RawTable table, @Nullable String keyFile, Console console) {
        this.table = table;
        this.keyFile = keyFile;
        this.console = console;
        this.skipped = new Problems(console);
        if (keyFile == null && !table.can(Capability.SCAN)) {
            throw new Failure(
                    Exit.USAGE, table.storeName() + " cannot list a table's rows. Name them with --keys FILE");
        }
    }

    /** Hands over each row as it is stored, with the parts of its key. The action may find it corrupt. */
    public void forEach(BiConsumer<RawRow, List<String>> action) throws IOException {
        Consumer<RawRow> visit = row -> visit(row, action);
        if (keyFile == null) {
            table.scan(batch -> batch.forEach(visit));
            return;
        }
        try (Spool keys = new Spool()) {
            KeyFile.read(keyFile, table, console, keys);
            if (table.can(Capability.SCAN)) {
                keys.forEachBatch(KEYS_A_SCAN, batch -> scanFor(batch, visit));
            } else {
                keys.forEachBatch(KEYS_A_READ, batch -> get(batch, visit));
            }
        }
    }

    /** Returns how many rows were handed over. */
    public long found() {
        return found;
    }

    /** Returns whether the store may have had an expiry for a row, and did not tell it. */
    public boolean expiryUnknown() {
        return expiryUnknown;
    }

    /** Sums up what was left out, and returns what that makes of the command. */
    public Exit conclude() {
        if (missing > 0) {
            console.note("No row for " + Counts.count(missing, "key", "keys") + " of the list, such as "
                    + table.prefix() + firstMissing);
        }
        if (skipped.count() > 0) {
            console.note(
                    "Left out " + Counts.rows(skipped.count()) + " of '" + table.name() + "' that could not be read.");
            return Exit.INCOMPLETE;
        }
        if (found == 0 && missing == 0) {
            console.note(
                    "Found no key that starts with '" + table.prefix() + "'. Are the model and the namespace right?");
        }
        return found == 0 ? Exit.NOT_FOUND : Exit.OK;
    }

    private void visit(RawRow row, BiConsumer<RawRow, List<String>> action) {
        List<String> parts = table.partsOf(row.key());
        if (parts == null) {
            skip(
                    row,
                    row.key().contains("%~")
                            ? "memcached keeps only a hash of this long key. List the whole key, or give --schema if"
                                    + " the row holds its key columns"
                            : table.model() == null ? "Tsubu makes no such key" : "the schema has no such key");
            return;
        }
        try {
            action.accept(row, parts);
            expiryUnknown |= row.expiresAt() == RawRow.UNKNOWN;
            console.progress("Read", ++found);
        } catch (CorruptRowException e) {
            skip(row, Failure.reasonOf(e));
        }
    }

    // On a store that can scan, only a scan tells when a row expires.
    private void scanFor(List<Spool.Spooled> keys, Consumer<RawRow> visit) {
        Set<String> wanted = new LinkedHashSet<>();
        keys.forEach(key -> wanted.add(key.row().key()));
        table.scan(
                batch -> batch.stream().filter(row -> wanted.remove(row.key())).forEach(visit));
        wanted.forEach(this::miss);
    }

    private void get(List<Spool.Spooled> keys, Consumer<RawRow> visit) {
        List<@Nullable RawRow> rows =
                table.get(keys.stream().map(key -> key.row().key()).toList());
        for (int i = 0; i < keys.size(); i++) {
            RawRow listed = keys.get(i).row();
            RawRow row = rows.get(i);
            if (row == null) {
                miss(listed.key());
            } else {
                long expiresAt = row.expiresAt() == RawRow.UNKNOWN ? listed.expiresAt() : row.expiresAt();
                visit.accept(new RawRow(wholeKeyOf(row), row.item(), expiresAt));
            }
        }
    }

    /** Returns the key that memcached has shortened to this row's, if the row tells it. */
    private String wholeKeyOf(RawRow row) {
        String key = table.partsOf(row.key()) == null ? Keys.in(table, row) : null;
        RawRow same = key == null ? null : table.get(List.of(key)).get(0);
        return same != null && Arrays.equals(same.value(), row.value()) ? same.key() : row.key();
    }

    private void miss(String key) {
        String lookalike = Keys.lookalike(table, key);
        if (lookalike != null && table.get(List.of(lookalike)).get(0) != null) {
            skipped.add(table.prefix() + key + ": it has no row, but a key that looks the same has one. The list has a"
                    + " no-break space, or an accent apart from its letter, as macOS and web pages write them");
        } else if (missing++ == 0) {
            firstMissing = key;
        }
    }

    private void skip(RawRow row, String reason) {
        skipped.add(table.prefix() + row.key() + ": " + reason);
    }
}
