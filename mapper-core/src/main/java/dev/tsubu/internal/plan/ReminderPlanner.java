package dev.tsubu.internal.plan;

import dev.tsubu.internal.index.definition.Ticket;
import dev.tsubu.internal.row.Rows;
import dev.tsubu.internal.row.StoredRow;
import java.time.Clock;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Decides the ticket of an indexed row that expires.
 *
 * <p>A write that only lets the row live longer keeps the ticket, and so costs no more round trips: upkeep finds the row
 * alive, and moves its reminders itself. Any other change of entries or expiry replaces all of the row's reminders.
 */
final class ReminderPlanner {

    // Writers whose clocks differ by less than this do not replace each other's reminders.
    private static final long SKEW_MILLIS = 2_000;
    // Soon, but not while the write that guessed is still under way.
    private static final long GUESS_MILLIS = 10_000;

    private final Rows<?, ?> rows;
    private final Clock clock;

    ReminderPlanner(Rows<?, ?> rows, Clock clock) {
        this.rows = rows;
        this.clock = clock;
    }

    /** Returns the ticket of the row that {@code put} stores: the old one, a new one, or null if it needs none. */
    @Nullable
    Ticket ticketOf(Draft.Put put, @Nullable StoredRow<?, ?> stored, EntryDiff entries) {
        Ticket old = entries.oldTicket();
        Duration ttl = put.lifetime().ttl();
        if (entries.after().isEmpty()) {
            return null;
        }
        if (put.lifetime().unchanged()) {
            if (entries.isEmpty() || (old == null && !rows.expire())) {
                return old;
            }
            return Ticket.guessedAt(
                    Math.max(old == null ? 0 : old.dueMillis(), clock.millis() + GUESS_MILLIS), put.row().length);
        }
        if (ttl == null) {
            return null;
        }
        Ticket next = Ticket.dueAt(
                clock.millis() + Math.min(ttl.toSeconds(), Integer.MAX_VALUE) * 1000 + ttl.toMillisPart(),
                put.row().length);
        boolean oldStillServes = old != null
                && !old.isGuess()
                && old.rowBytes() >= next.rowBytes()
                && old.dueMillis() <= next.dueMillis() + SKEW_MILLIS
                // Upkeep may have moved the reminders from the ticket's time to the stored row's expiry.
                && (stored == null || !Expiry.isBroughtForward(rows.model(), stored, put.row()));
        return entries.isEmpty() && oldStillServes ? old : next;
    }
}
