package dev.tsubu.internal.commit;

import dev.tsubu.CorruptRowException;
import dev.tsubu.internal.index.Claims;
import dev.tsubu.internal.index.Claims.Held;
import dev.tsubu.internal.index.Owners;
import dev.tsubu.internal.index.definition.Entry;
import dev.tsubu.internal.plan.RowChange;
import dev.tsubu.internal.row.Rows;
import dev.tsubu.internal.store.Call;
import dev.tsubu.internal.store.Store;
import dev.tsubu.spi.Write;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Takes the claims on the unique values of a batch of changes, in a fixed number of round trips. */
final class ClaimTaker<K, R> {
    private final Rows<K, R> rows;
    private final Store store;
    private final Call call;
    private final Set<String> mayFence;

    ClaimTaker(Rows<K, R> rows, Store store, Call call, Set<String> mayFence) {
        this.rows = rows;
        this.store = store;
        this.call = call;
        this.mayFence = mayFence;
    }

    /** Takes the claims of each open change, or blocks or refuses it. */
    void take(List<RowChange> changes, Results results) {
        List<Wanted> wanted = new ArrayList<>();
        List<Wanted> repeated = new ArrayList<>();
        Set<String> names = new HashSet<>();
        for (RowChange change : changes) {
            for (Entry entry : change.added()) {
                if (!results.isOpen(change) || !entry.index().isUnique()) {
                    continue;
                }
                if (names.add(entry.claimName())) {
                    wanted.add(new Wanted(change, entry));
                } else {
                    // An earlier row of this batch wants it too. The next attempt will see who has it.
                    results.block(change);
                    repeated.add(new Wanted(change, entry));
                }
            }
        }
        List<Boolean> taken = store.writeAside(
                wanted.stream().map(claim -> claim.put().ifAbsent()).toList(), call);
        List<Wanted> contested = new ArrayList<>();
        for (int i = 0; i < wanted.size(); i++) {
            if (!taken.get(i)) {
                contested.add(wanted.get(i));
            }
        }
        if (!contested.isEmpty()) {
            // Blocked, they can win nothing, but all that clash with a stored row learn of it in this attempt.
            contested.addAll(repeated);
            takeOver(contested, changes, results);
        }
    }

    private void takeOver(List<Wanted> contested, List<RowChange> batch, Results results) {
        List<@Nullable Held> held =
                new Claims(store).read(contested.stream().map(Wanted::entry).toList(), call);
        List<Contest> own = new ArrayList<>();
        List<Contest> foreign = new ArrayList<>();
        for (int i = 0; i < contested.size(); i++) {
            Wanted claim = contested.get(i);
            Held holder = held.get(i);
            if (holder == null) {
                results.block(claim.change());
            } else {
                // Even the row's own claim is replaced: a stalled writer may be about to remove that one.
                boolean isOwn = holder.entry().owner().equals(claim.entry().owner());
                (isOwn ? own : foreign).add(new Contest(claim, holder));
            }
        }
        List<Contest> winnable = new ArrayList<>(own);
        winnable.addAll(fenceHolders(foreign, batch, results));
        winnable.removeIf(contest -> !results.isOpen(contest.wanted().change()));
        List<Boolean> won = store.writeAside(
                winnable.stream()
                        .map(contest -> contest.wanted()
                                .put()
                                .ifUnchanged(contest.held().item()))
                        .toList(),
                call);
        for (int i = 0; i < winnable.size(); i++) {
            if (!won.get(i)) {
                results.block(winnable.get(i).wanted().change());
            }
        }
    }

    /** Returns the contests whose holder does not have the value, and now cannot get it with that claim. */
    private List<Contest> fenceHolders(List<Contest> contests, List<RowChange> batch, Results results) {
        Owners<K, R> owners = new Owners<>(rows, store, holdersOf(contests), call);
        Map<String, Integer> order = new HashMap<>();
        batch.forEach(change -> order.put(change.key().text(), order.size()));
        for (Contest contest : contests) {
            RowChange change = contest.wanted().change();
            Entry holder = contest.held().entry();
            int place = order.getOrDefault(change.key().text(), 0);
            try {
                if (order.getOrDefault(holder.owner(), place) < place) {
                    // An earlier row of this batch goes first, and may give the value up.
                    results.block(change);
                } else if (owners.holds(holder)) {
                    results.refuse(change, Violations.of(change, holder, owners.keyOf(holder), call));
                } else if (!mayFence.contains(change.key().text()) && !owners.isGone(holder)) {
                    results.block(change);
                }
            } catch (CorruptRowException e) {
                results.refuse(change, e);
            }
        }
        List<Contest> open = contests.stream()
                .filter(contest -> results.isOpen(contest.wanted().change()))
                .toList();
        Set<String> fenced = owners.fence(holdersOf(open), call);
        for (Contest contest : open) {
            if (!fenced.contains(contest.held().entry().owner())) {
                results.block(contest.wanted().change());
            }
        }
        return open;
    }

    private static List<Entry> holdersOf(List<Contest> contests) {
        return contests.stream().map(contest -> contest.held().entry()).toList();
    }

    private record Wanted(RowChange change, Entry entry) {
        Write put() {
            return Write.put(entry.key(), entry.claim());
        }
    }

    private record Contest(Wanted wanted, Held held) {}
}
