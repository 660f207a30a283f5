package dev.tsubu.internal.commit;

import dev.tsubu.CorruptRowException;
import dev.tsubu.LimitExceededException;
import dev.tsubu.MapperException;
import dev.tsubu.internal.index.CleanMarks;
import dev.tsubu.internal.index.definition.Entry;
import dev.tsubu.internal.index.definition.Index;
import dev.tsubu.internal.index.definition.RowValues;
import dev.tsubu.internal.plan.RowChange;
import dev.tsubu.internal.row.Rows;
import dev.tsubu.internal.row.StoredRow;
import dev.tsubu.internal.store.Call;
import dev.tsubu.spi.Commit.Check;
import java.util.List;

/** The indexes of one table in which some changes may leave a dead entry, and which must lose their {@link CleanMarks}. */
public final class Spoilage {
    private final CleanMarks marks;
    private final List<Index> spoiled;
    private final boolean atomic;

    /** Takes changes of one table, and the indexes that they were planned for. */
    public Spoilage(CleanMarks marks, List<Index> indexes, List<RowChange> changes, boolean atomic) {
        this.marks = marks;
        this.atomic = atomic;
        this.spoiled = !marks.apply()
                ? List.of()
                : indexes.stream()
                        .filter(index -> !index.isUnique())
                        .filter(index -> changes.stream().anyMatch(change -> spoils(change, index, atomic)))
                        .toList();
    }

    /** Takes the marks away, and returns what an atomic commit must check. If it throws, the changes must not be sent. */
    public List<Check> beforeCommit(Call call) {
        if (atomic && !spoiled.isEmpty()) {
            return List.of(marks.endUntilCommit(spoiled, call));
        }
        marks.end(spoiled, call);
        return List.of();
    }

    /**
     * Takes them away again, in case the commit stalled for so long that an index was cleaned.
     *
     * @param lost whether a condition failed, which may have been the check of the list
     */
    public void afterCommit(boolean lost, Call call) {
        if (spoiled.isEmpty()) {
            return;
        }
        try {
            call.offTheClock(() -> {
                call.nextBatch();
                if (atomic && lost) {
                    marks.refresh(call);
                }
                marks.end(spoiled, call);
                return true;
            });
        } catch (MapperException e) {
            // The commit has its outcome, which this must not change.
            marks.doubt();
        }
    }

    private static boolean spoils(RowChange change, Index index, boolean atomic) {
        return (!atomic && !change.isOnlyItsRow())
                || change.write().ttlMillis() > 0
                || (!foundOldEntries(change, index) && mayHaveHadEntries(change.rows(), change, index));
    }

    private static boolean foundOldEntries(RowChange change, Index index) {
        return count(change.removed(), index) > 0 || count(change.held(), index) > count(change.added(), index);
    }

    /** Returns whether the replaced row is corrupt, or was written past the index, or no longer gives the entry it names. */
    private static <K, R> boolean mayHaveHadEntries(Rows<K, R> rows, RowChange change, Index index) {
        if (change.write().expected() == null) {
            return false;
        }
        StoredRow<K, R> old =
                rows.found(rows.keyAt(change.key().text()), change.write().expected());
        try {
            return old != null
                    && (old.envelope().entryIds().containsKey(index.id())
                            || !index.entriesOf(RowValues.of(rows, old), 0).isEmpty());
        } catch (CorruptRowException | LimitExceededException unreadable) {
            return true;
        }
    }

    private static long count(List<Entry> entries, Index index) {
        return entries.stream().filter(entry -> entry.index().equals(index)).count();
    }
}
