package dev.tsubu.internal.index;

import dev.tsubu.ConflictException;
import dev.tsubu.IndexNotReadyException;
import dev.tsubu.SchemaMismatchException;
import dev.tsubu.UnsupportedByStoreException;
import dev.tsubu.internal.index.definition.Index;
import dev.tsubu.internal.row.Placeholder;
import dev.tsubu.internal.row.Rows;
import dev.tsubu.internal.store.Call;
import dev.tsubu.internal.store.Store;
import dev.tsubu.spi.Batches;
import dev.tsubu.spi.Capability;
import dev.tsubu.spi.ScanSupport.Scanned;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The indexes that a schema declares, held against those that the store lists. */
public final class IndexCatalog {
    private static final List<Capability> NEEDS = List.of(
            Capability.SCAN,
            Capability.ORDERED_SETS,
            Capability.INSERT,
            Capability.COMPARE_AND_SET,
            Capability.COMPARE_AND_DELETE,
            Capability.EXPIRY,
            Capability.KEEP_EXPIRY);

    private final Rows<?, ?> rows;
    private final Store store;
    private final MetaCache meta;
    private final List<Index> declared;
    private final CleanMarks marks;
    private final boolean storeHasIndexes;
    private final SharedStep askingAboutEviction = new SharedStep();
    private final SharedStep starting = new SharedStep();
    private volatile boolean keepsEntries;
    private volatile @Nullable Verdict verdict;

    public IndexCatalog(Rows<?, ?> rows, Store store, MetaCache meta) {
        this.rows = rows;
        this.store = store;
        this.meta = meta;
        this.declared = rows.model().indexes().stream()
                .map(index -> new Index(rows, index))
                .toList();
        declared.forEach(index -> meta.declare(index.id()));
        this.marks = new CleanMarks(rows, store, meta, declared);
        this.storeHasIndexes = store.features().can(NEEDS);
        if (!declared.isEmpty()) {
            requireSupport(declared.get(0).isUnique() ? "@Unique" : "@Index");
        }
    }

    /** Returns the indexes that a write must maintain, or refuses a schema that would spoil a ready one. */
    @SuppressWarnings("ReferenceEquality") // Each read of the list gives a new map.
    public List<Index> forWriting(Call call) {
        if (!storeHasIndexes) {
            return List.of();
        }
        refuseEviction(call);
        Map<String, IndexState> recent = meta.recent(call).states();
        Verdict last = verdict;
        if (last == null || last.states() != recent) {
            Map<String, IndexState> states = omittedReadyIndex(recent) == null ? recent : meta.fresh(call);
            String omitted = omittedReadyIndex(states);
            if (omitted != null) {
                throw new SchemaMismatchException(call.message("the store lists the index " + omitted
                        + " as ready, and this schema does not declare it with those options. Declare it, or first call"
                        + " dropIndex from a schema that does. No row was changed"));
            }
            Map<String, IndexState> listed = listAll(states, call);
            last = new Verdict(
                    listed,
                    declared.stream()
                            .filter(index -> listed.get(index.id()) != IndexState.RETIRING)
                            .toList());
            verdict = last;
        }
        return last.maintained();
    }

    public void requireReady(Index index, Call call) {
        refuseEviction(call);
        if (isReady(index, call)) {
            return;
        }
        IndexState state = listAll(meta.fresh(call), call).get(index.id());
        if (state != IndexState.READY) {
            throw new IndexNotReadyException(
                    call.message(
                            "the index " + index.label() + " "
                                    + (state == IndexState.RETIRING
                                            ? "was dropped; rebuildIndexes() brings it back"
                                            : "does not cover the existing rows yet. Deploy it everywhere, then call rebuildIndexes()")));
        }
    }

    /** Returns whether a recent copy of the list has the index as ready. */
    public boolean isReady(Index index, Call call) {
        return meta.recent(call).isReady(index.id());
    }

    /**
     * Returns the mark that a ready index is last known to have had, or null if it is not clean. A known mark costs no
     * I/O, since the caller must confirm it anyway, and only a ready index has one.
     */
    public @Nullable Long cleanMarkOf(Index index, Call call) {
        refuseEviction(call);
        if (marks.lastKnown(index) == null) {
            requireReady(index, call);
        }
        return marks.lastKnown(index);
    }

    public CleanMarks cleanMarks() {
        return marks;
    }

    /** Returns whether every declared index is ready. It reads the list if need be, and so restores a lost one. */
    public boolean allReady(Call call) {
        Map<String, IndexState> states = meta.recent(call).states();
        return declared.stream().allMatch(index -> states.get(index.id()) == IndexState.READY);
    }

    public Doubts doubts() {
        return meta.doubts();
    }

    /** Makes every writer that declares this schema's indexes maintain them, and returns them. */
    public List<Index> startBuilding(Call call) {
        requireSupport(call.operation());
        Map<String, IndexState> states = meta.fresh(call);
        forWriting(call);
        if (anyNeglected(states)) {
            // The wait is on record, so that a rebuild that comes during it, or after a crash in it, waits too.
            move(IndexState.RETIRING, IndexState.REVIVING, call);
            meta.awaitOthers(call);
            move(IndexState.REVIVING, IndexState.BUILDING, call);
        }
        return declared;
    }

    /** Ends a rebuild behind whose scan an index was dropped. */
    public void requireStillBuilding(Call call) {
        if (anyNeglected(meta.recent(call).states())) {
            throw new ConflictException(call.message("an index was dropped meanwhile. No index was marked ready"));
        }
    }

    public void markReady(Call call) {
        move(IndexState.BUILDING, IndexState.READY, call);
    }

    public void requireSupport(String feature) {
        store.features().require(feature, NEEDS);
        store.features().requireNativeFormat(feature);
    }

    public List<Index> declared() {
        return declared;
    }

    /** Returns the index of a finder, or the only one on a column, which is named as it is stored or as its field is. */
    public Index of(String name) {
        List<Index> found = matching(index -> index.name().equals(name));
        if (found.isEmpty()) {
            found = matching(
                    index -> !index.isWholeTable() && index.columnName().equals(name));
        }
        if (found.isEmpty()) {
            found = matching(index ->
                    !index.isWholeTable() && index.columnName().replace("_", "").equalsIgnoreCase(name));
        }
        if (found.isEmpty()) {
            throw new IllegalArgumentException("Table '" + rows.model().name() + "' has no index on '" + name
                    + "'; its finders are " + declared.stream().map(Index::name).toList() + ", and its indexed columns "
                    + rows.model().indexes().stream()
                            .flatMap(index -> index.columns().stream())
                            .distinct()
                            .map(path -> rows.model().indexed(path).name())
                            .toList());
        }
        if (found.size() > 1) {
            throw new IllegalArgumentException("Table '" + rows.model().name() + "' has several indexes on '" + name
                    + "'; name one of the finders "
                    + found.stream().map(Index::name).toList());
        }
        return found.get(0);
    }

    private List<Index> matching(Predicate<Index> test) {
        return declared.stream().filter(test).toList();
    }

    private boolean anyNeglected(Map<String, IndexState> states) {
        return declared.stream()
                .map(index -> states.get(index.id()))
                .anyMatch(state -> state == IndexState.RETIRING || state == IndexState.REVIVING);
    }

    private void move(IndexState from, IndexState to, Call call) {
        meta.change(call, states -> declared.forEach(index -> states.replace(index.id(), from, to)));
    }

    private @Nullable String omittedReadyIndex(Map<String, IndexState> states) {
        for (Map.Entry<String, IndexState> listed : states.entrySet()) {
            if (listed.getValue() == IndexState.READY
                    && declared.stream().noneMatch(index -> index.id().equals(listed.getKey()))) {
                return listed.getKey();
            }
        }
        return null;
    }

    /** Adds the declared indexes that the list lacks. */
    private Map<String, IndexState> listAll(Map<String, IndexState> states, Call call) {
        if (listsAll(states)) {
            return states;
        }
        // To find no row, Redis must go through all of its keys, so this has deadlines of its own.
        return call.offTheClock(() -> {
            starting.run(() -> listsAll(meta.last().states()), () -> start(call), call);
            return meta.last().states();
        });
    }

    private boolean listsAll(Map<String, IndexState> states) {
        return declared.stream().allMatch(index -> states.containsKey(index.id()));
    }

    private void start(Call call) {
        Map<String, IndexState> listed = meta.fresh(call);
        if (listsAll(listed)) {
            return;
        }
        IndexState first = hasRows(call) ? IndexState.BUILDING : IndexState.READY;
        // Whoever listed other indexes may write for some seconds more without these, and leave dead entries in them.
        boolean clean = first == IndexState.READY && listed.isEmpty() && marks.canStartClean(call);
        try {
            meta.edit(call, before -> {
                IndexList after =
                        before.with(states -> declared.forEach(index -> states.putIfAbsent(index.id(), first)));
                return clean ? marks.startedClean(before, after) : after;
            });
        } finally {
            if (first == IndexState.READY) {
                // A writer without the index may be about to store the first row.
                meta.doubts().raiseOnceAllKnow();
            }
        }
    }

    private boolean hasRows(Call call) {
        Batches<Scanned> scan = store.scans().scan(rows.prefix());
        for (List<Scanned> batch = store.next(scan, call); batch != null; batch = store.next(scan, call)) {
            if (batch.stream().anyMatch(found -> !Placeholder.is(found.item().value()))) {
                return true;
            }
        }
        return false;
    }

    /** Throws if the table has indexes and the store may evict their entries. */
    public void refuseEviction(Call call) {
        if (!declared.isEmpty() && !keepsEntries) {
            askingAboutEviction.run(() -> keepsEntries, () -> askAboutEviction(call), call);
        }
    }

    private void askAboutEviction(Call call) {
        store.evictionRisk(call).ifPresent(risk -> {
            throw new UnsupportedByStoreException(call.message(
                    "the store may evict index entries, which hides rows and lets duplicates in: " + risk));
        });
        keepsEntries = true;
    }

    private record Verdict(Map<String, IndexState> states, List<Index> maintained) {}
}
