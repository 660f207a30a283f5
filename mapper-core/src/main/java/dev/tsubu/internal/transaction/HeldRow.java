package dev.tsubu.internal.transaction;

import static java.util.Objects.requireNonNull;

import dev.tsubu.CorruptRowException;
import dev.tsubu.internal.index.definition.Index;
import dev.tsubu.internal.plan.Draft;
import dev.tsubu.internal.plan.Intent;
import dev.tsubu.internal.plan.Lifetime;
import dev.tsubu.internal.plan.Plan;
import dev.tsubu.internal.plan.Planner;
import dev.tsubu.internal.plan.RowChange;
import dev.tsubu.internal.row.RowKey;
import dev.tsubu.internal.row.StoredRow;
import dev.tsubu.internal.store.Call;
import dev.tsubu.internal.table.TableParts;
import dev.tsubu.spi.Commit.Check;
import dev.tsubu.spi.Item;
import dev.tsubu.spi.Write;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One key in one run of a transaction: what was read, and a private copy on which each write acts as it would on the
 * store. It does no I/O.
 *
 * <p>It starts unread, when it can only hold a put that waits for the read. It is read at most once.
 */
final class HeldRow<K, R> {
    private final TableParts<K, R> table;
    private final RowKey<K> key;
    private boolean isRead;
    private byte @Nullable [] waitingPut;
    private @Nullable Item read;
    private @Nullable Item copy;
    private Draft draft = Draft.KEEP;
    private int writes;
    private boolean wasEdited;

    HeldRow(TableParts<K, R> table, RowKey<K> key) {
        this.table = table;
        this.key = key;
    }

    RowKey<K> key() {
        return key;
    }

    boolean isRead() {
        return isRead;
    }

    boolean hasWaitingPut() {
        return waitingPut != null;
    }

    boolean isWritten() {
        return !(draft instanceof Draft.Keep);
    }

    /** Returns whether a write was asked for and found nothing to do. */
    boolean isLeftAsItWas() {
        return wasEdited && !isWritten();
    }

    /** Returns what it counts towards the limit: the larger of the row that was read and the one to write. */
    int bytes() {
        return waitingPut != null ? waitingPut.length : Math.max(sizeOf(read), sizeOf(copy));
    }

    /** Takes what a read found, or what it is guessed to find. The commit checks either. */
    void found(@Nullable Item item) {
        isRead = true;
        read = item;
        copy = item;
    }

    /** Carries out the put that waited for the read. If that fails, the put goes on waiting and cannot be skipped. */
    void finishPut(Call call) {
        if (waitingPut != null) {
            put(waitingPut, call);
        }
    }

    /** Returns the row as this transaction sees it, or null if there is none. */
    @Nullable
    StoredRow<K, R> current() {
        return table.rows().found(key, copy);
    }

    /** Stores a row in the copy, keeping all that an update would. */
    void put(byte[] row, Call call) {
        if (!isRead) {
            waitingPut = row;
            return;
        }
        edit(
                stored -> {
                    byte[] before = table.rows().model().versioned() ? null : reencoded(stored);
                    return stored == null || before == null
                            ? table.drafts().put(key, row, call).edit().apply(stored)
                            : table.drafts().change(stored, before, row);
                },
                call);
        waitingPut = null;
    }

    /** Applies an edit to the copy. If it throws, the copy stays as it was. */
    void edit(Intent.Edit<K, R> edit, Call call) {
        wasEdited = true;
        int writesBefore = writes;
        Draft next = edit.apply(current());
        if (writes != writesBefore) {
            throw new IllegalStateException(call.message(
                    "the function of an update wrote the row that it was given. Return the new row instead"));
        }
        if (next instanceof Draft.Put put) {
            Write write = ((RowChange) plan(put, copy, List.of())).write();
            table.store().check(write, call, key.subject());
            copy = new Item(requireNonNull(write.value()), 0, write.flags());
            draft = put.lifetime().unchanged() && draft instanceof Draft.Put earlier
                    ? living(put, earlier.lifetime())
                    : put;
            writes++;
        } else if (next instanceof Draft.Remove) {
            copy = null;
            draft = next;
            writes++;
        }
    }

    Check toCheck() {
        return new Check(key.bytes(), read);
    }

    /** Plans the one write that leads from what was read to the copy. */
    Plan plan(List<Index> indexes) {
        Draft last = draft;
        if (last instanceof Draft.Put put && table.rows().model().expiresAt() != null) {
            // The time that is left until @ExpiresAt has shrunk while the function ran on.
            last = table.drafts().create(put.row()) instanceof Draft.Put now
                    ? living(put, now.lifetime())
                    : Draft.REMOVE;
        }
        return plan(last, read, indexes);
    }

    private Plan plan(Draft wanted, @Nullable Item over, List<Index> indexes) {
        Intent<K, R> intent = Intent.reading(key, stored -> wanted);
        return new Planner<>(table.rows(), table.store().settings().clock()).plan(intent.afterReading(over), indexes);
    }

    private byte @Nullable [] reencoded(@Nullable StoredRow<K, R> stored) {
        try {
            return stored == null ? null : table.rows().encode(stored.decode());
        } catch (CorruptRowException replacedWhole) {
            return null;
        }
    }

    private static Draft living(Draft.Put put, Lifetime lifetime) {
        return new Draft.Put(put.row(), put.version(), lifetime, false);
    }

    private static int sizeOf(@Nullable Item item) {
        return item == null ? 0 : item.value().length;
    }
}
