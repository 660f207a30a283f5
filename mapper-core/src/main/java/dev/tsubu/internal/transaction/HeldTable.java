package dev.tsubu.internal.transaction;

import static java.util.Objects.requireNonNull;

import dev.tsubu.internal.commit.CommitResult;
import dev.tsubu.internal.commit.Spoilage;
import dev.tsubu.internal.index.definition.Index;
import dev.tsubu.internal.plan.Draft;
import dev.tsubu.internal.plan.FunctionEdit;
import dev.tsubu.internal.plan.Intent;
import dev.tsubu.internal.plan.RowChange;
import dev.tsubu.internal.row.RowKey;
import dev.tsubu.internal.row.Rows;
import dev.tsubu.internal.row.StoredRow;
import dev.tsubu.internal.store.Call;
import dev.tsubu.internal.table.TableParts;
import dev.tsubu.spi.Commit.Check;
import dev.tsubu.spi.Item;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One table in one run of a transaction: its reads and writes, and the rows that they have touched. */
public final class HeldTable<K, R> {
    private final TableParts<K, R> table;
    private final Rows<K, R> rows;
    private final Budget budget;
    private final boolean guessesAbsent;
    private final Map<String, HeldRow<K, R>> held = new LinkedHashMap<>();
    private @Nullable List<Index> plannedFor;
    private @Nullable Spoilage spoilage;

    HeldTable(TableParts<K, R> table, Budget budget, boolean guessesAbsent) {
        this.table = table;
        this.rows = table.rows();
        this.budget = budget;
        this.guessesAbsent = guessesAbsent;
    }

    public Map<K, R> getAll(Collection<? extends K> keys) {
        List<HeldRow<K, R>> asked = rows.keysOf(keys).stream().map(this::hold).toList();
        read(asked);
        Map<K, R> found = new LinkedHashMap<>();
        for (HeldRow<K, R> row : asked) {
            StoredRow<K, R> current = row.current();
            if (current != null) {
                found.put(requireNonNull(row.key().key()), current.decode());
            }
        }
        return Collections.unmodifiableMap(found);
    }

    public void insert(R row) {
        RowKey<K> key = rows.keyOfRow(row);
        Call call = step();
        Intent<K, R> insert = table.drafts().insert(key, rows.encodeToStore(row), call);
        HeldRow<K, R> target = hold(key);
        guessAbsentOrRead(target);
        budget.resize(target, () -> target.edit(insert.edit(), call));
    }

    public void put(R row) {
        RowKey<K> key = rows.keyOfRow(row);
        Call call = step();
        byte[] encoded = rows.encodeToStore(row);
        HeldRow<K, R> target = hold(key);
        // Without a version to check, the read can wait, and share its round trip with those of other puts.
        if (rows.model().versioned()) {
            if (table.drafts().put(key, encoded, call).basis() == Intent.Basis.GUESSED_ABSENT) {
                guessAbsentOrRead(target);
            } else {
                read(List.of(target));
            }
        }
        budget.resize(target, () -> target.put(encoded, call));
    }

    public Optional<R> update(K key, UnaryOperator<R> change) {
        HeldRow<K, R> target = hold(rows.keyOf(key));
        read(List.of(target));
        Call call = step();
        FunctionEdit<K, R> edit = new FunctionEdit<>(
                rows,
                table.drafts(),
                target.key(),
                row -> row.map(present -> FunctionEdit.returned(change.apply(present))),
                false,
                call);
        budget.resize(target, () -> target.edit(edit, call));
        return rows.model().versioned() ? Optional.ofNullable(target.current()).map(StoredRow::decode) : edit.result();
    }

    public boolean delete(K key) {
        HeldRow<K, R> target = hold(rows.keyOf(key));
        read(List.of(target));
        boolean present = target.current() != null;
        budget.resize(target, () -> target.edit(stored -> present ? Draft.REMOVE : Draft.KEEP, step()));
        return present;
    }

    String name() {
        return rows.model().name();
    }

    /** Adds a check of every row that was read. */
    void addReads(List<Check> checks) {
        held.values().stream().filter(HeldRow::isRead).forEach(row -> checks.add(row.toCheck()));
    }

    /** Adds a change for each row that is written, and a check for each other one that was read. */
    void plan(List<RowChange> changes, List<Check> checks) {
        read(held.values().stream().filter(HeldRow::hasWaitingPut).toList());
        if (held.values().stream().noneMatch(HeldRow::isWritten)) {
            addReads(checks);
            return;
        }
        Call call = step();
        List<Index> indexes = table.catalog().forWriting(call);
        plannedFor = indexes;
        List<RowChange> own = new ArrayList<>();
        for (HeldRow<K, R> row : held.values()) {
            if (row.isWritten() && row.plan(indexes) instanceof RowChange change) {
                table.store().check(change.write(), call, row.key().subject());
                own.add(change);
            } else if (row.isRead()) {
                checks.add(row.toCheck());
            }
        }
        spoilage = new Spoilage(table.catalog().cleanMarks(), indexes, own, true);
        checks.addAll(spoilage.beforeCommit(step()));
        changes.addAll(own);
    }

    /** Returns whether the table still has the indexes that its changes were planned for. */
    boolean planStillHolds() {
        return plannedFor == null || table.catalog().forWriting(step()).equals(plannedFor);
    }

    /** Follows a commit, for the indexes that have come back or been cleaned while its rows were on their way. */
    void catchUp(CommitResult.Status status) {
        tellOfIdleWrites();
        if (spoilage != null) {
            spoilage.afterCommit(status == CommitResult.Status.LOST, step());
        }
        boolean mayBeStored = status == CommitResult.Status.APPLIED || status == CommitResult.Status.FAILED;
        if (mayBeStored
                && plannedFor != null
                && plannedFor.size() < table.catalog().declared().size()) {
            List<RowKey<K>> written = new ArrayList<>();
            held.values().stream().filter(HeldRow::isWritten).forEach(row -> written.add(row.key()));
            table.writeLoop().catchUp(written, plannedFor, step());
        }
    }

    /** The store tells near caches only of the writes that it is sent. */
    private void tellOfIdleWrites() {
        for (HeldRow<K, R> row : held.values()) {
            if (row.isLeftAsItWas()) {
                table.store().settings().ownWrites().ended(row.key().bytes());
            }
        }
    }

    private HeldRow<K, R> hold(RowKey<K> key) {
        HeldRow<K, R> row = held.get(key.text());
        if (row == null) {
            budget.addRow(key, name());
            row = new HeldRow<>(table, key);
            held.put(key.text(), row);
        }
        return row;
    }

    private void guessAbsentOrRead(HeldRow<K, R> row) {
        if (guessesAbsent && !row.isRead() && !row.hasWaitingPut()) {
            row.found(null);
        } else {
            read(List.of(row));
        }
    }

    private void read(List<HeldRow<K, R>> wanted) {
        List<HeldRow<K, R>> unread =
                wanted.stream().filter(row -> !row.isRead()).toList();
        Call call = step();
        if (!unread.isEmpty()) {
            List<byte[]> keys = unread.stream().map(row -> row.key().bytes()).toList();
            Iterator<@Nullable Item> items = budget.timed(() -> table.store().getAllToKeepExpiry(keys, call))
                    .iterator();
            unread.forEach(row -> budget.resize(row, () -> row.found(items.next())));
        }
        wanted.forEach(row -> budget.resize(row, () -> row.finishPut(call)));
    }

    private Call step() {
        return budget.step(name());
    }
}
