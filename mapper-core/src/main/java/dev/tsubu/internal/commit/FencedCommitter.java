package dev.tsubu.internal.commit;

import dev.tsubu.MapperException;
import dev.tsubu.internal.commit.CommitResult.Status;
import dev.tsubu.internal.index.Claims;
import dev.tsubu.internal.index.Leftovers;
import dev.tsubu.internal.index.definition.Entry;
import dev.tsubu.internal.plan.RowChange;
import dev.tsubu.internal.row.Placeholder;
import dev.tsubu.internal.row.Rows;
import dev.tsubu.internal.store.Call;
import dev.tsubu.internal.store.Store;
import dev.tsubu.spi.Item;
import dev.tsubu.spi.OrderedSetSupport.Member;
import dev.tsubu.spi.Write;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Commits rows with their index entries, using only operations on single keys. Each step is pipelined for the batch.
 *
 * <ol>
 *   <li>It stores a placeholder for each absent row.
 *   <li>It takes the new claims, and adds the new members and reminders.
 *   <li>It writes each row with one compare-and-set.
 *   <li>It removes the old entries and reminders.
 * </ol>
 *
 * <p>So at every moment a row has all of its entries, and a crash leaves only entries that no row holds.
 */
final class FencedCommitter<K, R> implements Committer {

    private final Store store;
    private final Call call;
    private final Committer rowWriter;
    private final ClaimTaker<K, R> claimTaker;
    private final Claims claims;
    private final Leftovers<K, R> leftovers;

    /**
     * @param rowWriter makes step 3
     * @param mayFence the keys whose changes may cancel another write that claims one of their values
     */
    FencedCommitter(Rows<K, R> rows, Store store, Call call, Committer rowWriter, Set<String> mayFence) {
        this.store = store;
        this.call = call;
        this.rowWriter = rowWriter;
        this.claimTaker = new ClaimTaker<>(rows, store, call, mayFence);
        this.claims = new Claims(store);
        this.leftovers = new Leftovers<>(rows, store);
    }

    @Override
    public List<CommitResult> commit(List<RowChange> planned) {
        Results results = new Results();
        List<RowChange> changes = reserveAbsentRows(planned, results);
        List<RowChange> open = addEntries(changes, results);
        List<CommitResult> written = rowWriter.commit(open);
        for (int i = 0; i < open.size(); i++) {
            results.close(open.get(i), written.get(i));
        }
        cleanUp(changes, results);
        return changes.stream().map(results::of).toList();
    }

    // "Absent" cannot be fenced: it would be just as absent afterwards. So a new row starts as a placeholder.
    private List<RowChange> reserveAbsentRows(List<RowChange> planned, Results results) {
        List<Integer> places = new ArrayList<>();
        List<Write> puts = new ArrayList<>();
        for (int i = 0; i < planned.size(); i++) {
            RowChange change = planned.get(i);
            if (change.write().onlyIfAbsent() && !change.added().isEmpty()) {
                places.add(i);
                puts.add(Placeholder.put(change.key(), store.settings().timeout())
                        .ifAbsent());
            }
        }
        List<@Nullable Item> items = store.putAndReadBack(puts, call);
        List<RowChange> changes = new ArrayList<>(planned);
        for (int i = 0; i < places.size(); i++) {
            RowChange change = planned.get(places.get(i));
            Item item = items.get(i);
            if (item != null && Arrays.equals(item.value(), puts.get(i).value())) {
                changes.set(places.get(i), change.over(item));
            } else {
                results.block(change);
            }
        }
        return changes;
    }

    /** Returns the changes that have all of their entries, and may commit. */
    private List<RowChange> addEntries(List<RowChange> changes, Results results) {
        try {
            claimTaker.take(changes, results);
            List<RowChange> open = changes.stream().filter(results::isOpen).toList();
            store.addMembers(all(open, RowChange::membersAdded), call);
            return open;
        } catch (MapperException e) {
            // A store that is full fails here again and again, and what each failure leaves would keep it full.
            try {
                store.removeMembers(all(changes, RowChange::membersAdded), call);
                undo(changes, Entry.claims(all(changes, RowChange::added)));
            } catch (MapperException alsoFailed) {
                e.addSuppressed(alsoFailed);
            }
            throw e;
        }
    }

    /** Removes what the changes have left. For one whose outcome is unknown, that is nothing. It never throws. */
    private void cleanUp(List<RowChange> changes, Results results) {
        try {
            List<RowChange> applied = with(Status.APPLIED, changes, results);
            List<Member> members = all(applied, RowChange::membersRemoved);
            // A loser keeps its claims: it may have replaced the one that its row's present value depends on.
            members.addAll(all(with(Status.LOST, changes, results), RowChange::membersAdded));
            store.removeMembers(members, call);
            claims.release(Entry.claims(all(applied, RowChange::removed)), call);
            List<RowChange> refused = with(Status.REFUSED, changes, results);
            undo(refused, all(refused, FencedCommitter::claimsDespiteRefusal));
        } catch (MapperException e) {
            store.events().warn("Old index entries were left behind; they are removed later, in the background", e);
        }
    }

    /** Removes the placeholders of changes that will not commit, and those of the claims that they have taken. */
    private void undo(List<RowChange> changes, List<Entry> wanted) {
        List<Write> placeholders = new ArrayList<>();
        for (RowChange change : changes) {
            Item base = change.write().expected();
            if (base != null && Placeholder.is(base.value())) {
                placeholders.add(Write.delete(change.key().bytes()).ifUnchanged(base));
            }
        }
        store.writeAside(placeholders, call);
        if (!wanted.isEmpty()) {
            leftovers.removeClaims(claims.stillHeld(wanted, call), call);
        }
    }

    private static List<Entry> claimsDespiteRefusal(RowChange change) {
        List<Entry> wanted = Entry.claims(change.added());
        // A single claim is the one that it did not get.
        return wanted.size() > 1 ? wanted : List.of();
    }

    private static List<RowChange> with(Status status, List<RowChange> changes, Results results) {
        return changes.stream().filter(change -> results.has(change, status)).toList();
    }

    private static <T> List<T> all(List<RowChange> changes, Function<RowChange, List<T>> part) {
        List<T> all = new ArrayList<>();
        changes.forEach(change -> all.addAll(part.apply(change)));
        return all;
    }
}
