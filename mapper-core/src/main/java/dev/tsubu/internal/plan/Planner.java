package dev.tsubu.internal.plan;

import dev.tsubu.internal.index.definition.Index;
import dev.tsubu.internal.row.Envelope;
import dev.tsubu.internal.row.Rows;
import dev.tsubu.internal.row.StoredRow;
import dev.tsubu.spi.Item;
import dev.tsubu.spi.Write;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns a call's intent and the row that was read into a {@link RowChange}. It does no I/O. */
public final class Planner<K, R> {

    private final Rows<K, R> rows;

    public Planner(Rows<K, R> rows) {
        this.rows = rows;
    }

    /**
     * Runs the intent's edit once, and throws what that throws.
     *
     * @param intent one that does not {@linkplain Intent#needsRead need a read}
     * @param indexes the indexes that the write must maintain
     */
    public Plan plan(Intent<K, R> intent, List<Index> indexes) {
        StoredRow<K, R> stored = rows.found(intent.key(), intent.read());
        Draft draft = intent.edit().apply(stored);
        if (draft instanceof Draft.Put put) {
            EntryDiff entries = EntryDiff.of(rows, indexes, intent.key(), stored, put);
            byte[] row = enveloped(put, stored, !indexes.isEmpty(), entries.ids());
            return change(intent, put.lifetime().applyTo(rows.toPut(intent.key(), row, intent.read())), entries);
        }
        if (intent.basis() == Intent.Basis.GUESSED_ABSENT) {
            return Plan.NoChange.READ_FIRST;
        }
        if (draft instanceof Draft.Keep || (intent.basis() == Intent.Basis.READ && intent.read() == null)) {
            return Plan.NoChange.ALREADY_DONE;
        }
        EntryDiff entries = EntryDiff.of(rows, indexes, intent.key(), stored, null);
        return change(intent, Write.delete(intent.key().bytes()), entries);
    }

    private RowChange change(Intent<K, R> intent, Write write, EntryDiff entries) {
        Item read = intent.read();
        Write conditional = intent.basis() == Intent.Basis.BLIND
                ? write
                : read == null ? write.ifAbsent() : write.ifUnchanged(read);
        return new RowChange(intent.key(), conditional, entries.added(), entries.removed());
    }

    private byte[] enveloped(
            Draft.Put put, @Nullable StoredRow<K, R> stored, boolean indexed, Map<String, Long> entryIds) {
        Long stamp = null;
        if (indexed || (stored != null && stored.envelopeIfReadable().stamp() != null)) {
            stamp = put.backfill() ? Envelope.fenceStamp() : Envelope.random();
        }
        return stamp == null && put.version() == null
                ? put.row()
                : new Envelope(put.version(), stamp, entryIds).around(put.row());
    }
}
