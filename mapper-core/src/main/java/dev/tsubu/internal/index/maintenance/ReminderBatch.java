package dev.tsubu.internal.index.maintenance;

import dev.tsubu.internal.index.Claims;
import dev.tsubu.internal.index.Leftovers;
import dev.tsubu.internal.index.Owners;
import dev.tsubu.internal.index.definition.Entry;
import dev.tsubu.internal.index.definition.Reminder;
import dev.tsubu.internal.index.definition.Ticket;
import dev.tsubu.internal.row.Rows;
import dev.tsubu.internal.row.StoredRow;
import dev.tsubu.internal.store.Call;
import dev.tsubu.internal.store.Store;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Some reminders of one index, sorted by what a read of their rows has shown. For one thread. */
final class ReminderBatch<K, R> {

    private final Store store;
    private final Call call;
    private final Leftovers<K, R> leftovers;
    private final Owners<K, R> owners;
    private final Map<String, Claims.Held> claims = new HashMap<>();

    /** Those whose entry needs nothing, or cannot be judged. */
    private final List<Reminder> pointless = new ArrayList<>();
    /** Those whose row is gone. */
    private final List<Reminder> orphaned = new ArrayList<>();
    /** Those whose key holds a placeholder, or a row without that entry. */
    private final List<Reminder> disowned = new ArrayList<>();
    /** Those whose row holds the entry. */
    private final List<Reminder> held = new ArrayList<>();

    ReminderBatch(Rows<K, R> rows, Store store, List<Reminder> reminders, Call call) {
        this.store = store;
        this.call = call;
        this.leftovers = new Leftovers<>(rows, store);
        List<Entry> entries = entriesOf(reminders);
        // The claims are read before their rows, as a fence requires.
        for (Claims.Held claim : new Claims(store).read(Entry.claims(entries), call)) {
            if (claim != null) {
                claims.put(claim.entry().value(), claim);
            }
        }
        this.owners = new Owners<>(rows, store, entries, call);
        reminders.forEach(reminder -> groupOf(reminder.entry()).add(reminder));
    }

    /** Removes all the reminders that no row holds, with their entries. */
    void removeDead() {
        removeOrphaned();
        removeDisowned();
    }

    /** Removes the entries and reminders of the rows that are gone. It stores nothing, so a full store allows it. */
    void removeOrphaned() {
        remove(orphaned, pointless);
    }

    /** Removes the entries and reminders that other rows do not hold. It leaves those whose row it fails to fence. */
    void removeDisowned() {
        Set<String> fenced = owners.fence(entriesOf(disowned), call);
        remove(
                disowned.stream()
                        .filter(reminder -> fenced.contains(reminder.entry().owner()))
                        .toList(),
                List.of());
    }

    /** Moves the reminders of living rows to the time when the store now says that they will expire. */
    void postponeHeld() {
        Map<String, byte[]> keys = new LinkedHashMap<>();
        held.forEach(reminder -> keys.put(
                reminder.entry().owner(), owners.keyOf(reminder.entry()).bytes()));
        Iterator<@Nullable Long> ttls =
                store.ttlMillis(List.copyOf(keys.values()), call).iterator();
        Map<String, @Nullable Long> ttlByOwner = new HashMap<>();
        keys.keySet().forEach(owner -> ttlByOwner.put(owner, ttls.next()));
        long now = store.settings().clock().millis();
        List<Reminder> later = new ArrayList<>();
        List<Reminder> done = new ArrayList<>();
        for (Reminder reminder : held) {
            Long ttl = ttlByOwner.get(reminder.entry().owner());
            // A row that has expired since it was read keeps its reminder, which is still due next time.
            if (ttl != null) {
                Ticket moved = reminder.ticket().movedTo(now + ttl);
                if (ttl > 0 && !isReplaced(reminder)) {
                    later.add(new Reminder(moved, reminder.entry()));
                }
                if (!moved.equals(reminder.ticket())) {
                    done.add(reminder);
                }
            }
        }
        store.addMembers(Reminder.members(later), call);
        store.removeMembers(Reminder.members(done), call);
    }

    private List<Reminder> groupOf(Entry entry) {
        Claims.Held claim = claims.get(entry.value());
        if (entry.index().isUnique() && (claim == null || !claim.entry().owner().equals(entry.owner()))) {
            return pointless;
        }
        return switch (leftovers.judge(entry, owners)) {
            case HELD -> held;
            case DEAD -> owners.isGone(entry) ? orphaned : disowned;
            case UNREADABLE -> pointless;
        };
    }

    /** Returns whether a later write has given the row reminders of its own. A writer of 0.1.0 leaves no ticket. */
    private boolean isReplaced(Reminder reminder) {
        StoredRow<K, R> row = Objects.requireNonNull(owners.rowOf(reminder.entry()));
        Ticket current = Ticket.among(row.envelopeIfReadable().entryIds());
        return current != null && !current.isOfSameWrite(reminder.ticket());
    }

    // The reminders go last, so that a crash in between leaves them for the next process.
    private void remove(List<Reminder> withEntries, List<Reminder> alone) {
        List<Entry> dead = entriesOf(withEntries);
        store.writeAside(
                Entry.claims(dead).stream()
                        .map(Entry::value)
                        .distinct()
                        .map(value -> Objects.requireNonNull(claims.get(value)).delete())
                        .toList(),
                call);
        store.removeMembers(Entry.members(dead), call);
        store.removeMembers(
                Reminder.members(
                        Stream.concat(withEntries.stream(), alone.stream()).toList()),
                call);
    }

    private static List<Entry> entriesOf(List<Reminder> reminders) {
        return reminders.stream().map(Reminder::entry).toList();
    }
}
