package dev.tsubu.internal.plan;

import dev.tsubu.internal.index.definition.Entry;
import dev.tsubu.internal.index.definition.Index;
import dev.tsubu.internal.index.definition.Reminder;
import dev.tsubu.internal.index.definition.Ticket;
import dev.tsubu.internal.row.Envelope;
import dev.tsubu.internal.row.Rows;
import dev.tsubu.internal.row.StoredRow;
import dev.tsubu.spi.Item;
import dev.tsubu.spi.Write;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns a call's intent and the row that was read into a {@link RowChange}. It does no I/O. */
public final class Planner<K, R> {

    private final Rows<K, R> rows;
    private final ReminderPlanner reminders;

    public Planner(Rows<K, R> rows, Clock clock) {
        this.rows = rows;
        this.reminders = new ReminderPlanner(rows, clock);
    }

    /**
     * Plans a write that is committed in one step. It runs the intent's edit once, and throws what that throws.
     *
     * @param intent one that does not {@linkplain Intent#needsRead need a read}
     * @param indexes the indexes that the write must maintain
     */
    public Plan plan(Intent<K, R> intent, List<Index> indexes) {
        return plan(intent, indexes, true);
    }

    /** Does as {@link #plan(Intent, List)}, for a write whose entries are added and removed in steps of their own. */
    public Plan planFenced(Intent<K, R> intent, List<Index> indexes) {
        return plan(intent, indexes, false);
    }

    private Plan plan(Intent<K, R> intent, List<Index> indexes, boolean atomic) {
        StoredRow<K, R> stored = rows.found(intent.key(), intent.read());
        Draft draft = intent.edit().apply(stored);
        if (draft instanceof Draft.Put put) {
            EntryDiff entries = EntryDiff.of(rows, indexes, intent.key(), stored, put, atomic);
            Ticket ticket = reminders.ticketOf(put, stored, entries);
            byte[] row = enveloped(put, stored, !indexes.isEmpty(), entries.idsWith(ticket));
            return change(
                    intent, put.lifetime().applyTo(rows.toPut(intent.key(), row, intent.read())), entries, ticket);
        }
        if (intent.basis() == Intent.Basis.GUESSED_ABSENT) {
            return Plan.NoChange.READ_FIRST;
        }
        if (draft instanceof Draft.Keep || (intent.basis() == Intent.Basis.READ && intent.read() == null)) {
            return Plan.NoChange.ALREADY_DONE;
        }
        EntryDiff entries = EntryDiff.of(rows, indexes, intent.key(), stored, null, atomic);
        return change(intent, Write.delete(intent.key().bytes()), entries, null);
    }

    private RowChange change(Intent<K, R> intent, Write write, EntryDiff entries, @Nullable Ticket ticket) {
        Item read = intent.read();
        Write conditional = intent.basis() == Intent.Basis.BLIND
                ? write
                : read == null ? write.ifAbsent() : write.ifUnchanged(read);
        boolean sameTicket = Objects.equals(ticket, entries.oldTicket());
        return new RowChange(
                rows,
                intent.key(),
                conditional,
                entries.after(),
                entries.added(),
                entries.removed(),
                sameTicket ? List.of() : remindersOf(entries.after(), ticket),
                sameTicket ? List.of() : remindersOf(entries.before(), entries.oldTicket()));
    }

    private static List<Reminder> remindersOf(List<Entry> entries, @Nullable Ticket ticket) {
        return ticket == null
                ? List.of()
                : entries.stream().map(entry -> new Reminder(ticket, entry)).toList();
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
