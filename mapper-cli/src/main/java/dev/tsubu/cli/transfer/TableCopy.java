package dev.tsubu.cli.transfer;

import dev.tsubu.MapperException;
import dev.tsubu.cli.console.Console;
import dev.tsubu.cli.console.Counts;
import dev.tsubu.cli.console.Exit;
import dev.tsubu.cli.console.Failure;
import dev.tsubu.cli.console.Problems;
import dev.tsubu.cli.store.IndexCopy;
import dev.tsubu.cli.store.IndexGuard;
import dev.tsubu.cli.store.RawRow;
import dev.tsubu.cli.store.RawTable;
import dev.tsubu.cli.store.RawWriter;
import dev.tsubu.cli.store.TargetStore;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The copy of one table: first its rows are read and checked, then they are written, and then its indexes. */
public final class TableCopy implements AutoCloseable {
    private static final int KEYS_A_READ = 250;
    private static final String DUMP = " give --keys the output of memcached's 'lru_crawler metadump all'";

    private final RawTable from;
    private final RawTable to;
    private final RowSource source;
    private final Console console;
    private final RawWriter checker;
    private final Spool rows;
    private @Nullable IndexCopy indexes;
    private boolean overwrite;
    private boolean maintainsIndexes;

    public TableCopy(RawTable from, RawTable to, @Nullable String keyFile, Console console) throws IOException {
        if (from.format() != to.format() && from.model() == null) {
            throw new Failure(
                    Exit.USAGE,
                    "To convert rows from format=" + from.format() + " to format=" + to.format() + ", give --schema");
        }
        this.from = from;
        this.to = to;
        this.source = new RowSource(from, keyFile, console);
        this.console = console;
        this.checker = new RawWriter(to);
        this.rows = new Spool();
    }

    /** Reads the rows, and refuses them if the target cannot take them all. It writes nothing. */
    public void stage(boolean overwrite, boolean withoutIndexes) throws IOException {
        this.overwrite = overwrite;
        try {
            indexes = withoutIndexes ? null : indexesToCopy();
            maintainsIndexes = mustMaintainIndexes();
            Problems unfit = new Problems(console);
            source.forEach((row, key) -> add(row, key, unfit));
            if (unfit.count() > 0) {
                throw Failure.refusal(
                        to.storeName() + " cannot hold " + Counts.rows(unfit.count()) + " of '" + to.name() + "'");
            }
            if (source.expiryUnknown() && from.model() == null) {
                throw Failure.refusal(
                        "This " + from.storeName() + " does not tell when a row expires, so the copies never would."
                                + " Give --schema for the model's expiry, or" + DUMP);
            }
            if (!overwrite) {
                rows.forEachBatch(KEYS_A_READ, this::requireAbsent);
            }
        } catch (MapperException e) {
            throw Failure.beforeWriting(e);
        }
    }

    /** Writes the rows that were staged, then the indexes. */
    public Exit write(TargetStore target) throws IOException {
        Exit read = source.conclude();
        if (rows.count() == 0) {
            return read;
        }
        RawTable table = target.forWriting().table(to.name(), to.model());
        RowLoader load =
                new RowLoader(table, console, row -> to.prefix() + row.row().key(), overwrite);
        IndexCopy copy = indexes == null || maintainsIndexes ? null : indexes.into(table);
        try {
            if (maintainsIndexes) {
                load.write(rows, new RawWriter(table)::put);
            } else {
                load.writePastIndexes(rows, new RawWriter(table)::putExactly, copy == null ? List.of() : copy.ids());
            }
            console.note("Copied '" + to.name() + "': " + load.summary() + ".");
            noteExpiry();
            boolean indexed = copy == null || finish(copy);
            load.noteIndexesNotReady();
            return load.isComplete() && indexed ? read : Exit.INCOMPLETE;
        } catch (MapperException e) {
            throw load.stoppedBy(e)
                    .and("The copy stopped in '" + to.name() + "': " + load.summary() + ", and no index is left ready"
                            + " without its entries. To finish, run it again with --overwrite.");
        }
    }

    @Override
    public void close() throws IOException {
        rows.close();
    }

    private @Nullable IndexCopy indexesToCopy() {
        IndexCopy copy = new IndexCopy(from, to);
        if (!copy.ids().isEmpty() && !copy.isPossible()) {
            throw Failure.refusal((to.format().isNative() ? to.storeName() : "format=" + to.format())
                    + " cannot hold the indexes of '" + to.name() + "' (" + String.join(", ", copy.ids())
                    + "). To copy only its rows, add --without-indexes");
        }
        return copy.ids().isEmpty() ? null : copy;
    }

    /** Returns whether the target has indexes that would go out of use unless each row is written through them. */
    private boolean mustMaintainIndexes() {
        List<String> ids = new IndexGuard(to).inUse();
        if (ids.isEmpty() || (indexes != null && indexes.replacesTargetsIndexes())) {
            return false;
        }
        if (to.model() == null) {
            throw Failure.refusal("The target's '" + to.name() + "' has indexes (" + String.join(", ", ids)
                    + ") that the source's cannot replace. To maintain them, add --schema tsubu.lock");
        }
        checker.checkIndexes();
        return true;
    }

    private void add(RawRow row, List<String> parts, Problems unfit) {
        byte[] converted = from.format() == to.format() ? null : RawTable.detached(from.toNative(row));
        try {
            String key = to.keyOf(parts);
            RawRow stored = converted == null
                    ? new RawRow(key, row.item(), row.expiresAt())
                    : to.fromNative(new RawRow(key, converted, row.expiresAt()));
            checker.check(stored);
            rows.add(0, stored);
        } catch (MapperException | IllegalArgumentException e) {
            unfit.add(from.prefix() + row.key() + ": " + Failure.reasonOf(e));
        }
    }

    private void requireAbsent(List<Spool.Spooled> batch) {
        for (RawRow present : to.get(batch.stream().map(row -> row.row().key()).toList())) {
            if (present != null) {
                throw Failure.refusal("The target has the row " + to.prefix() + present.key()
                        + " already. To replace its rows, add --overwrite");
            }
        }
    }

    private boolean finish(IndexCopy copy) {
        console.note("Copying its indexes (" + String.join(", ", copy.ids()) + ") after a wait of 6 s.");
        boolean sound = copy.finish();
        console.note(
                sound
                        ? "Copied its indexes."
                        : "Its indexes do not cover the target's rows: the table was written to during the copy, or the"
                                + " target has rows of its own.");
        return sound;
    }

    private void noteExpiry() {
        if (source.expiryUnknown()) {
            console.note(
                    "This " + from.storeName() + " does not tell when a row expires, so the copies expire as new rows"
                            + " of the model do. For the exact times," + DUMP + ".");
        }
    }
}
