package dev.tsubu.internal.plan;

import dev.tsubu.internal.index.definition.Entry;
import dev.tsubu.internal.index.definition.Reminder;
import dev.tsubu.internal.row.RowKey;
import dev.tsubu.internal.row.Rows;
import dev.tsubu.spi.Item;
import dev.tsubu.spi.OrderedSetSupport.Member;
import dev.tsubu.spi.Write;
import java.util.ArrayList;
import java.util.List;

/**
 * One row's write, fully decided. It is immutable, and one list of changes can span tables.
 *
 * @param write the put or delete, conditional on what was read unless the write is blind
 * @param held all index entries of the new row
 * @param added the index entries that must exist before the write is applied
 * @param removed the index entries that the row no longer holds once it is
 * @param remindersAdded the new row's reminders, if they are not those of the old one
 * @param remindersRemoved the old row's reminders, if they are not those of the new one
 */
public record RowChange(
        Rows<?, ?> rows,
        RowKey<?> key,
        Write write,
        List<Entry> held,
        List<Entry> added,
        List<Entry> removed,
        List<Reminder> remindersAdded,
        List<Reminder> remindersRemoved)
        implements Plan {

    public RowChange {
        held = List.copyOf(held);
        added = List.copyOf(added);
        removed = List.copyOf(removed);
        remindersAdded = List.copyOf(remindersAdded);
        remindersRemoved = List.copyOf(remindersRemoved);
    }

    /** Returns all that it adds to ordered sets. */
    public List<Member> membersAdded() {
        return members(added, remindersAdded);
    }

    /** Returns all that it removes from ordered sets. */
    public List<Member> membersRemoved() {
        return members(removed, remindersRemoved);
    }

    /** Returns whether it adds and removes no entry and no reminder. */
    public boolean isOnlyItsRow() {
        return added.isEmpty() && removed.isEmpty() && remindersAdded.isEmpty() && remindersRemoved.isEmpty();
    }

    /** Returns how many entries of indexes over collections it keeps, adds or removes. */
    public long elements() {
        return elementsAmong(held) + elementsAmong(removed);
    }

    /** Returns whether the write is applied whatever the key holds. */
    public boolean isBlind() {
        return !write.onlyIfAbsent() && write.expected() == null;
    }

    /** Returns this change, to be applied only if the key holds {@code item}. */
    public RowChange over(Item item) {
        return new RowChange(
                rows, key, write.ifUnchanged(item), held, added, removed, remindersAdded, remindersRemoved);
    }

    // A loop, since every write passes here, and a stream took a sixth of the time of a putAll.
    private static long elementsAmong(List<Entry> entries) {
        long count = 0;
        for (int i = 0; i < entries.size(); i++) {
            count += entries.get(i).index().isOverCollection() ? 1 : 0;
        }
        return count;
    }

    private static List<Member> members(List<Entry> entries, List<Reminder> reminders) {
        List<Member> members = new ArrayList<>(Entry.members(entries));
        members.addAll(Reminder.members(reminders));
        return members;
    }
}
