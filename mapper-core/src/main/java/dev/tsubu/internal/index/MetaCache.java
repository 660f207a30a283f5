package dev.tsubu.internal.index;

import dev.tsubu.ConflictException;
import dev.tsubu.internal.row.Rows;
import dev.tsubu.internal.store.Backoff;
import dev.tsubu.internal.store.Call;
import dev.tsubu.internal.store.Store;
import dev.tsubu.spi.Commit.Check;
import dev.tsubu.spi.Item;
import dev.tsubu.spi.Write;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The key {@code model#meta}, which lists a table's indexes by id, and this mapper's recent copy of it.
 *
 * <p>If the store loses that key, the copy is all that is left of it. So each read lists again the indexes that the last
 * copy had as ready, that a schema of this mapper declares, and that nobody has dropped.
 */
public final class MetaCache {
    private static final Duration LIFE = Duration.ofSeconds(5);
    // A second more, for the writes that are on their way when a copy runs out.
    private static final Duration WAIT = LIFE.plusSeconds(1);

    private final Store store;
    private final byte[] key;
    private final Doubts doubts;
    private final Set<String> declared = ConcurrentHashMap.newKeySet();
    private final AtomicReference<@Nullable Copy> latest = new AtomicReference<>();

    public MetaCache(Rows<?, ?> rows, Store store) {
        this.store = store;
        this.key = rows.ownKey("meta");
        this.doubts = new Doubts(store.settings().clock());
    }

    public Doubts doubts() {
        return doubts;
    }

    /** Notes that this mapper can maintain and repair an index. */
    void declare(String id) {
        declared.add(id);
    }

    byte[] key() {
        return key;
    }

    /** Returns a copy that is at most 5 seconds old. */
    IndexList recent(Call call) {
        Copy copy = latest.get();
        return copy == null || copy.taken().isOlderThan(LIFE) ? edit(call, same -> same) : copy.list();
    }

    /** Returns the last copy, however old, without I/O. */
    IndexList last() {
        Copy copy = latest.get();
        return copy == null ? IndexList.EMPTY : copy.list();
    }

    public Map<String, IndexState> fresh(Call call) {
        return edit(call, same -> same).states();
    }

    /** Changes the states atomically, and returns the new ones. */
    public Map<String, IndexState> change(Call call, Consumer<Map<String, IndexState>> edit) {
        return edit(call, list -> list.with(edit)).states();
    }

    /** Changes the list atomically, and returns the new one. */
    IndexList edit(Call call, UnaryOperator<IndexList> edit) {
        return editCopy(call, edit).list();
    }

    /**
     * Edits the list unless the last copy is {@code wanted} already, and returns the condition that the store still has
     * that copy. So the copy's age does not matter.
     */
    Check require(Predicate<IndexList> wanted, UnaryOperator<IndexList> edit, Call call) {
        for (Copy copy = latest.get(); ; copy = editCopy(call, edit)) {
            Check read = copy == null || !wanted.test(copy.list()) ? null : copy.read();
            if (read != null) {
                return read;
            }
        }
    }

    private Copy editCopy(Call call, UnaryOperator<IndexList> edit) {
        Backoff backoff = store.backoff(call);
        do {
            IndexList known = last();
            Moment now = now();
            Item item = store.get(key, call);
            IndexList before = IndexList.decode(item, call);
            List<String> lost = declared.stream()
                    .filter(id -> known.isReady(id) && before.hasLost(id))
                    .toList();
            IndexList after = edit.apply(before.with(states -> lost.forEach(id -> states.put(id, IndexState.READY))));
            if (after.equals(before)) {
                return keep(new Copy(now, now, before, new Check(key, item)));
            }
            byte[] encoded = after.encode();
            Write put = Write.put(key, encoded);
            if (!lost.isEmpty()) {
                // Before the write, which may be applied and yet fail.
                doubts.raise();
                doubts.raiseOnceAllKnow();
            }
            if (store.writeAside(item == null ? put.ifAbsent() : put.ifUnchanged(item), call)) {
                if (!lost.isEmpty()) {
                    store.events()
                            .warn(
                                    "The store had lost the list of this table's indexes. It has been written again, and the indexes will be checked against the rows",
                                    null);
                }
                Item written = store.itemOf(encoded);
                // A read that began before this write had ended may not have seen it.
                return keep(new Copy(now, now(), after, written == null ? null : new Check(key, written)));
            }
        } while (backoff.pause());
        throw new ConflictException(call.message("others kept changing its list of indexes. No row was changed"));
    }

    /** Waits until no process still goes by a copy that it took before now. */
    public void awaitOthers(Call call) {
        for (Moment start = now(); !start.isOlderThan(WAIT); ) {
            LockSupport.parkNanos(Duration.ofMillis(10).toNanos());
            if (Thread.currentThread().isInterrupted()) {
                throw call.interrupted();
            }
        }
        call.nextBatch();
    }

    private Copy keep(Copy copy) {
        latest.updateAndGet(old -> old != null && old.rank().isAfter(copy.rank()) ? old : copy);
        return copy;
    }

    private Moment now() {
        return Moment.now(store.settings().clock());
    }

    /**
     * Its age counts from {@code taken}. Of two copies, the one with the later {@code rank} is kept.
     *
     * @param read the key as it was; null after a write, if the driver needs a read to tell
     */
    private record Copy(
            Moment taken,
            Moment rank,
            IndexList list,
            @Nullable Check read) {}
}
