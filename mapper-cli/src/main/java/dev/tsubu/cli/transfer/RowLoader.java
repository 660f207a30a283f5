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
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** One writing of spooled rows into a table, and the account of what became of them. */
final class RowLoader {
    private static final int BATCH = 250;

    private final RawTable table;
    private final Console console;
    private final Function<Spool.Spooled, String> nameOf;
    private final Problems refused;
    private long written;
    private long expired;
    private long unknown;
    private List<Spool.Spooled> open = List.of();

    /** Starts an account; {@code nameOf} says where a row came from. */
    RowLoader(RawTable table, Console console, Function<Spool.Spooled, String> nameOf) {
        this.table = table;
        this.console = console;
        this.nameOf = nameOf;
        this.refused = new Problems(console);
    }

    /** Writes the rows with a function that maintains the indexes. A refused row stops no other; an outage does. */
    void write(Spool rows, Function<List<RawRow>, List<WriteResult>> writer) {
        rows.forEachBatch(BATCH, batch -> {
            open = batch;
            settle(batch, writer.apply(batch.stream().map(Spool.Spooled::row).toList()));
            open = List.of();
            console.progress("Wrote", written);
        });
    }

    /** Writes the rows with a function that knows nothing of the indexes, which are first taken out of use. */
    void writePastIndexes(Spool rows, Function<List<RawRow>, List<WriteResult>> writer) {
        IndexGuard guard = new IndexGuard(table);
        Consumer<List<String>> warning = ids -> console.note("The indexes of '" + table.name() + "' ("
                + String.join(", ", ids) + ") are now marked not ready. Waiting 6 s for applications to notice.");
        write(rows, batch -> {
            guard.suspend(warning);
            return writer.apply(batch);
        });
        if (rows.count() > 0) {
            guard.suspend(warning);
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

    boolean isComplete() {
        return refused.count() == 0;
    }

    boolean changedNothing() {
        return written + unknown == 0;
    }

    /** Returns the counts, as in "3 rows written, 1 refused". */
    String summary() {
        return Counts.rows(written) + " written"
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

    private void settle(List<Spool.Spooled> batch, List<WriteResult> results) {
        MapperException fatal = null;
        for (int i = 0; i < batch.size(); i++) {
            MapperException failure = results.get(i).failure();
            if (failure == null) {
                written += results.get(i).applied() ? 1 : 0;
                expired += results.get(i).applied() ? 0 : 1;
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
