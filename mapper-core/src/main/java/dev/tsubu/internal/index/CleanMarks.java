package dev.tsubu.internal.index;

import dev.tsubu.internal.index.definition.Index;
import dev.tsubu.internal.row.Envelope;
import dev.tsubu.internal.row.Rows;
import dev.tsubu.internal.store.Call;
import dev.tsubu.internal.store.Store;
import dev.tsubu.spi.Batches;
import dev.tsubu.spi.Commit.Check;
import dev.tsubu.spi.Item;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The marks in a table's list that say which ordered indexes are <em>clean</em>: they hold no dead entry, so their
 * members can be counted without their rows.
 *
 * <ul>
 *   <li>A writer takes the mark away before it can leave a dead entry, going by its recent copy of the list.
 *       An atomic commit also checks that the list is still so, and may therefore stall for any time.
 *   <li>So whoever cleans an index first marks it as being cleaned, and waits for all copies to run out. Writers take
 *       that mark away too.
 *   <li>A reader trusts no copy. It reads the list with the members or after them, and must find the mark that it knew
 *       before. Each mark is a new random number.
 *   <li>Tsubu 0.1.0 knows no marks. It refuses to write while an index that it cannot declare is ready, and only then is
 *       any index marked.
 * </ul>
 */
public final class CleanMarks {
    private final Rows<?, ?> rows;
    private final Store store;
    private final MetaCache meta;
    private final List<Index> ordered;
    private final List<Index> newKinds;

    CleanMarks(Rows<?, ?> rows, Store store, MetaCache meta, List<Index> declared) {
        this.rows = rows;
        this.store = store;
        this.meta = meta;
        this.ordered = declared.stream().filter(index -> !index.isUnique()).toList();
        this.newKinds = declared.stream().filter(index -> !index.isSimple()).toList();
    }

    /** Returns whether this schema's indexes can have marks, which its writers must then look out for. */
    public boolean apply() {
        return !ordered.isEmpty() && !newKinds.isEmpty();
    }

    /** Returns the key of the list. */
    public byte[] key() {
        return meta.key();
    }

    /** Returns the index's mark in the last copy of the list, however old, or null if it had none. */
    public @Nullable Long lastKnown(Index index) {
        return store.sets().acceptsEviction() ? null : meta.last().clean().get(index.id());
    }

    /** Returns whether the index has this mark in the list that a read of {@link #key} found. */
    public boolean holds(Index index, long mark, @Nullable Item list, Call call) {
        if (Long.valueOf(mark).equals(IndexList.decode(list, call).clean().get(index.id()))) {
            return true;
        }
        meta.fresh(call);
        return false;
    }

    /** Takes away the marks of indexes in which the caller may be about to leave a dead entry. */
    public void end(List<Index> indexes, Call call) {
        if (apply() && !indexes.isEmpty()) {
            List<String> ids = idsOf(indexes);
            if (meta.recent(call).marksAny(ids)) {
                meta.edit(call, list -> list.unmarked(ids));
            }
        }
    }

    /** Does as {@link #end}, and returns the condition, for a commit, that the indexes have not been marked again. */
    public Check endUntilCommit(List<Index> indexes, Call call) {
        List<String> ids = idsOf(indexes);
        return meta.require(list -> !list.marksAny(ids), list -> list.unmarked(ids), call);
    }

    /** Reads the list again, after a commit that may have failed on it. */
    public void refresh(Call call) {
        meta.fresh(call);
    }

    /** Has the upkeep look for dead entries in the clean indexes soon. */
    public void doubt() {
        meta.doubts().raise();
    }

    /** Returns the indexes that the last copy of the list has as clean. */
    public List<Index> clean() {
        return ordered.stream().filter(index -> lastKnown(index) != null).toList();
    }

    /** Returns the ready indexes that are not clean and could be. */
    public List<Index> toClean(Call call) {
        if (!canMark()) {
            return List.of();
        }
        IndexList list = meta.edit(call, same -> same);
        return markable(list).stream()
                .filter(index -> !list.clean().containsKey(index.id()))
                .toList();
    }

    /** Marks indexes as being cleaned, and returns their mark once every writer must know of it. */
    public long startCleaning(List<Index> indexes, Call call) {
        long mark = Envelope.random();
        meta.edit(
                call,
                list -> list.beingCleaned(
                        idsOf(markable(list).stream().filter(indexes::contains).toList()), mark));
        meta.awaitOthers(call);
        return mark;
    }

    /** Marks as clean those of the indexes that still have the mark of {@link #startCleaning}. */
    public void finishCleaning(List<Index> indexes, long mark, Call call) {
        meta.edit(call, list -> {
            Map<String, Long> cleaning = list.cleaning();
            return list.cleaned(
                    idsOf(indexes).stream()
                            .filter(id -> Long.valueOf(mark).equals(cleaning.get(id)))
                            .toList(),
                    mark);
        });
    }

    /** Returns whether indexes that start on this table, which has no row, can be marked at once. */
    boolean canStartClean(Call call) {
        if (!canMark()) {
            return false;
        }
        // An index that was listed before may have left members.
        Batches<byte[]> sets = store.sets().scanSets(rows.ownKey(""));
        for (List<byte[]> batch = store.next(sets, call); batch != null; batch = store.next(sets, call)) {
            if (!batch.isEmpty()) {
                return false;
            }
        }
        return true;
    }

    /** Marks the indexes that {@code after} adds to {@code before}. No writer maintains them without seeing the mark. */
    IndexList startedClean(IndexList before, IndexList after) {
        return after.cleaned(
                idsOf(markable(after)).stream()
                        .filter(id -> !before.states().containsKey(id))
                        .toList(),
                Envelope.random());
    }

    private boolean canMark() {
        return apply()
                && rows.model().ttl() == null
                && store.isAtomic(rows.prefix())
                && !store.sets().acceptsEviction();
    }

    private List<Index> markable(IndexList list) {
        return newKinds.stream().anyMatch(index -> list.isReady(index.id()))
                ? ordered.stream().filter(index -> list.isReady(index.id())).toList()
                : List.of();
    }

    private static List<String> idsOf(List<Index> indexes) {
        return indexes.stream().map(Index::id).toList();
    }
}
