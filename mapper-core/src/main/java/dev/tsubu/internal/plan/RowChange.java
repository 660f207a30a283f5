package dev.tsubu.internal.plan;

import dev.tsubu.internal.index.definition.Entry;
import dev.tsubu.internal.row.RowKey;
import dev.tsubu.spi.Item;
import dev.tsubu.spi.Write;
import java.util.List;

/**
 * One row's write, fully decided. It is immutable and holds only bytes and index entries, so that one list of changes
 * can span tables.
 *
 * @param write the put or delete, conditional on what was read unless the write is blind
 * @param added the index entries that must exist before the write is applied
 * @param removed the index entries that the row no longer holds once it is
 */
public record RowChange(RowKey<?> key, Write write, List<Entry> added, List<Entry> removed) implements Plan {

    public RowChange {
        added = List.copyOf(added);
        removed = List.copyOf(removed);
    }

    /** Returns whether the write is applied whatever the key holds. */
    public boolean isBlind() {
        return !write.onlyIfAbsent() && write.expected() == null;
    }

    /** Returns this change, to be applied only if the key holds {@code item}. */
    public RowChange over(Item item) {
        return new RowChange(key, write.ifUnchanged(item), added, removed);
    }
}
