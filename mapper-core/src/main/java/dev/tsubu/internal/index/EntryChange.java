package dev.tsubu.internal.index;

import dev.tsubu.MapperException;
import dev.tsubu.internal.row.RowKey;
import dev.tsubu.spi.Item;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What one attempt to write one row does to the indexes, and how far it has got. For one thread. */
public final class EntryChange {
    enum State {
        /** Nothing has stopped it. It stays so if the outcome of its commit is not known. */
        OPEN,
        /** It cannot commit now, and may try again. */
        BLOCKED,
        /** It must not commit. */
        REFUSED,
        COMMITTED,
        /** Its commit found the row changed. */
        LOST
    }

    final RowKey<?> key;
    final boolean mayFence;
    final List<Entry> added = new ArrayList<>();
    final List<Entry> replaced = new ArrayList<>();
    State state = State.OPEN;

    @Nullable
    Item base;

    private final Map<String, Long> entryIds = new LinkedHashMap<>();
    private @Nullable MapperException refusal;

    /** Starts a change; {@code mayFence} says whether it may cancel another write that claims one of its values. */
    public EntryChange(RowKey<?> key, @Nullable Item base, boolean mayFence) {
        this.key = key;
        this.base = base;
        this.mayFence = mayFence;
    }

    /** Returns what the commit must find under the row's key. */
    public @Nullable Item base() {
        return base;
    }

    /** Returns the ids that the new row must carry. */
    public Map<String, Long> entryIds() {
        return entryIds;
    }

    public boolean isOpen() {
        return state == State.OPEN;
    }

    public @Nullable MapperException refusal() {
        return refusal;
    }

    public void committed() {
        state = State.COMMITTED;
    }

    public void lost() {
        state = State.LOST;
    }

    void block() {
        if (isOpen()) {
            state = State.BLOCKED;
        }
    }

    void refuse(MapperException reason) {
        if (refusal == null) {
            state = State.REFUSED;
            refusal = reason;
        }
    }
}
