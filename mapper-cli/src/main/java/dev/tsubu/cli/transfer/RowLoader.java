package dev.tsubu.cli.transfer;

import dev.tsubu.CorruptRowException;
import dev.tsubu.LimitExceededException;
import dev.tsubu.MapperException;
import dev.tsubu.OutcomeUnknownException;
import dev.tsubu.UniqueViolationException;
import dev.tsubu.cli.console.Console;
import dev.tsubu.cli.console.Counts;
import dev.tsubu.cli.console.Exit;
import dev.tsubu.cli.console.Failure;
import dev.tsubu.cli.console.Problems;
import dev.tsubu.cli.store.IndexGuard;
import dev.tsubu.cli.store.RawRow;
import dev.tsubu.cli.store.RawTable;
import dev.tsubu.spi.WriteResult;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/** One writing of spooled rows into a table, and the account of what became of them. */
final class RowLoader {
    private static final int BATCH = 250;

    private final RawTable table;
    private final Console console;
    private final Function<Spool.Spooled, String> nameOf;
    private final boolean mayReplace;
    private final Problems refused;
    private long written;
    private long replaced;
    private long expired;
    private long unknown;
    private boolean droppedAnIndex;
    private List<Spool.Spooled> open = List.of();

    /**
     * Starts an account.
     *
     * @param nameOf says where a row came from
     * @param mayReplace whether to count the stored rows that are replaced, which takes a read of each
     */
    RowLoader(RawTable table, Console console, Function<Spool.Spooled, String> nameOf, boolean mayReplace) {
        this.mayReplace = mayReplace;
        this.table = table;
        this.console = console;
        this.nameOf = nameOf;
        this.refused = new Problems(console);
    }

    /** Writes the rows with a function that maintains the indexes. A refused row stops no other; an outage does. */
    void write(Spool rows, Function<List<RawRow>, List<WriteResult>> writer) {
        rows.forEachBatch(BATCH, batch -> {
            open = batch;
            List<RawRow> next = batch.stream().map(Spool.Spooled::row).toList();
            Set<String> stored = mayReplace ? storedAmong(next) : Set.of();
            settle(batch, writer.apply(next), stored);
            open = List.of();
            console.progress("Wrote", written);
        });
    }

    /**
     * Writes the rows with a function that knows nothing of the indexes, which are first taken out of use.
     *
     * @param restored the ids of the indexes that the caller will put back in use
     */
    void writePastIndexes(Spool rows, Function<List<RawRow>, List<WriteResult>> writer, List<String> restored) {
        IndexGuard guard = new IndexGuard(table);
        Consumer<List<String>> warning = ids -> console.note("The indexes of '" + table.name() + "' ("
                + String.join(", ", ids) + ") are now marked not ready. Waiting 6 s for applications to notice.");
        write(rows, batch -> {
            droppedAnIndex |= !restored.containsAll(guard.suspend(warning));
            return writer.apply(batch);
        });
        if (rows.count() > 0) {
            droppedAnIndex |= !restored.containsAll(guard.suspend(warning));
        }
    }

    /** Returns the rows that were under way when a failure came. All before them are settled, and none after was sent. */
    List<Spool.Spooled> interrupted() {
        return open;
    }

    /** Returns the failure that ended the writing. It counts as a refusal only if nothing was written. */
    Failure stoppedBy(MapperException cause) {
        Exit exit = Failure.exitOf(cause);
        return new Failure(exit == Exit.REFUSED && !changedNothing() ? Exit.INCOMPLETE : exit, Failure.reasonOf(cause));
    }

    /** Returns whether no row was refused, and no index that an application started meanwhile was left out of use. */
    boolean isComplete() {
        return refused.count() == 0 && !droppedAnIndex;
    }

    boolean changedNothing() {
        return written + unknown == 0;
    }

    /** Returns the counts, as in "3 rows written, 1 refused". */
    String summary() {
        return Counts.rows(written) + " written"
                + (replaced == 0
                        ? ""
                        : " (" + Counts.count(replaced, "replaced a stored row", "replaced stored rows") + ")")
                + (unknown == 0 ? "" : ", " + Counts.number(unknown) + " perhaps written")
                + (expired == 0 ? "" : ", " + Counts.number(expired) + " left out as expired")
                + (refused.count() == 0 ? "" : ", " + Counts.number(refused.count()) + " refused");
    }

    /** Tells of the indexes that finders cannot use. */
    void noteIndexesNotReady() {
        List<String> ids = new IndexGuard(table).notReady();
        if (!ids.isEmpty()) {
            console.note("Indexes of '" + table.name() + "' that are not ready: " + String.join(", ", ids)
                    + ". Their finders throw until the application calls rebuildIndexes().");
        }
    }

    private Set<String> storedAmong(List<RawRow> rows) {
        Set<String> keys = new HashSet<>();
        for (RawRow stored : table.get(rows.stream().map(RawRow::key).toList())) {
            if (stored != null) {
                keys.add(stored.key());
            }
        }
        return keys;
    }

    private void settle(List<Spool.Spooled> batch, List<WriteResult> results, Set<String> stored) {
        MapperException fatal = null;
        for (int i = 0; i < batch.size(); i++) {
            MapperException failure = results.get(i).failure();
            if (failure == null && results.get(i).applied()) {
                written++;
                replaced += stored.contains(batch.get(i).row().key()) ? 1 : 0;
            } else if (failure == null) {
                expired++;
            } else if (Failure.isOutage(failure) || (failure.key().isEmpty() && !isOfOneRow(failure))) {
                unknown += failure instanceof OutcomeUnknownException ? 1 : 0;
                fatal = failure;
            } else {
                refused.add(nameOf.apply(batch.get(i)) + reasonOf(failure));
            }
        }
        if (fatal != null) {
            throw fatal;
        }
    }

    private static boolean isOfOneRow(MapperException failure) {
        return failure instanceof LimitExceededException || failure instanceof CorruptRowException;
    }

    private static String reasonOf(MapperException failure) {
        if (failure instanceof UniqueViolationException violation) {
            Object holder = violation.clashes().get(0).holder();
            return ", column " + violation.column() + ": it is unique, and the row with the key "
                    + (holder instanceof List<?> parts && parts.size() == 1 ? parts.get(0) : holder)
                    + " has that value";
        }
        return ": " + Failure.reasonOf(failure);
    }
}
