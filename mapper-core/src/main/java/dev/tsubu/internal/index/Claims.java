package dev.tsubu.internal.index;

import dev.tsubu.CorruptRowException;
import dev.tsubu.UniqueViolationException;
import dev.tsubu.internal.row.Rows;
import dev.tsubu.internal.store.Call;
import dev.tsubu.internal.store.Store;
import dev.tsubu.spi.Item;
import dev.tsubu.spi.Write;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Takes and gives up the claims on unique values, for a batch of writes in a fixed number of round trips. */
final class Claims<K, R> {
    private final Rows<K, R> rows;
    private final Store store;

    Claims(Rows<K, R> rows) {
        this.rows = rows;
        this.store = rows.store();
    }

    /** Takes the claims of each open change, or blocks or refuses it. */
    void take(List<EntryChange> changes, Call call) {
        List<Wanted> wanted = new ArrayList<>();
        List<Wanted> repeated = new ArrayList<>();
        Set<String> names = new HashSet<>();
        for (EntryChange change : changes) {
            for (Entry entry : change.added) {
                if (!change.isOpen() || !entry.index().isUnique()) {
                    continue;
                }
                if (names.add(entry.claimName())) {
                    wanted.add(new Wanted(change, entry));
                } else {
                    // An earlier row of this batch wants it too. The next round will see who has it.
                    change.block();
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
            // Blocked, they can win nothing, but all that clash with a stored row learn of it in this round.
            contested.addAll(repeated);
            takeOver(contested, changes, call);
        }
    }

    /** Reads the claims on the values of these entries, in order; null where there is none. */
    List<@Nullable Held> read(List<Entry> entries, Call call) {
        List<byte[]> keys = new ArrayList<>();
        Map<String, Integer> places = new HashMap<>();
        for (Entry entry : entries) {
            if (places.putIfAbsent(entry.claimName(), keys.size()) == null) {
                keys.add(entry.key());
            }
        }
        List<@Nullable Item> items = store.getAll(keys, call);
        List<@Nullable Held> held = new ArrayList<>();
        for (Entry entry : entries) {
            Item item = items.get(Objects.requireNonNull(places.get(entry.claimName())));
            held.add(item == null ? null : Held.of(entry.index(), entry.value(), item));
        }
        return held;
    }

    /** Returns those of the claims that are still exactly as they were written. */
    List<Held> stillHeld(List<Entry> entries, Call call) {
        List<Held> mine = new ArrayList<>();
        for (Held held : read(entries, call)) {
            if (held != null) {
                mine.add(held);
            }
        }
        Set<Long> ids = new HashSet<>(entries.stream().map(Entry::id).toList());
        mine.removeIf(held -> !ids.contains(held.entry().id()));
        return mine;
    }

    /** Removes the claims that committed rows have given up, unless someone has taken them since. */
    void release(List<Entry> entries, Call call) {
        List<Write> deletes = new ArrayList<>();
        List<Entry> unread = new ArrayList<>();
        for (Entry entry : entries) {
            Item item = store.itemOf(entry.claim());
            if (item == null) {
                unread.add(entry);
            } else {
                deletes.add(new Held(entry, item).delete());
            }
        }
        stillHeld(unread, call).forEach(held -> deletes.add(held.delete()));
        store.writeAside(deletes, call);
    }

    private void takeOver(List<Wanted> contested, List<EntryChange> batch, Call call) {
        List<@Nullable Held> held = read(contested.stream().map(Wanted::entry).toList(), call);
        List<Contest> own = new ArrayList<>();
        List<Contest> foreign = new ArrayList<>();
        for (int i = 0; i < contested.size(); i++) {
            Wanted claim = contested.get(i);
            Held holder = held.get(i);
            if (holder == null) {
                claim.change().block();
            } else {
                // Even the row's own claim is replaced: a stalled writer may be about to remove that one.
                boolean isOwn = holder.entry().owner().equals(claim.entry().owner());
                (isOwn ? own : foreign).add(new Contest(claim, holder));
            }
        }
        List<Contest> winnable = new ArrayList<>(own);
        winnable.addAll(fenceHolders(foreign, batch, call));
        winnable.removeIf(contest -> !contest.wanted().change().isOpen());
        List<Boolean> won = store.writeAside(
                winnable.stream()
                        .map(contest -> contest.wanted()
                                .put()
                                .ifUnchanged(contest.held().item()))
                        .toList(),
                call);
        for (int i = 0; i < winnable.size(); i++) {
            if (!won.get(i)) {
                winnable.get(i).wanted().change().block();
            }
        }
    }

    /** Returns the contests whose holder does not have the value, and now cannot get it with that claim. */
    private List<Contest> fenceHolders(List<Contest> contests, List<EntryChange> batch, Call call) {
        Owners<K, R> owners = new Owners<>(rows, holdersOf(contests), call);
        Map<String, Integer> order = new HashMap<>();
        batch.forEach(change -> order.put(change.key.text(), order.size()));
        for (Contest contest : contests) {
            EntryChange change = contest.wanted().change();
            Entry holder = contest.held().entry();
            int place = order.getOrDefault(change.key.text(), 0);
            try {
                if (order.getOrDefault(holder.owner(), place) < place) {
                    // An earlier row of this batch goes first, and may give the value up.
                    change.block();
                } else if (owners.holds(holder)) {
                    change.refuse(violation(change, holder, owners, call));
                } else if (!change.mayFence && !owners.isGone(holder)) {
                    change.block();
                }
            } catch (CorruptRowException e) {
                change.refuse(e);
            }
        }
        List<Contest> open = contests.stream()
                .filter(contest -> contest.wanted().change().isOpen())
                .toList();
        Set<String> fenced = owners.fence(holdersOf(open), call);
        for (Contest contest : open) {
            if (!fenced.contains(contest.held().entry().owner())) {
                contest.wanted().change().block();
            }
        }
        return open;
    }

    private static List<Entry> holdersOf(List<Contest> contests) {
        return contests.stream().map(contest -> contest.held().entry()).toList();
    }

    private UniqueViolationException violation(EntryChange change, Entry holder, Owners<K, R> owners, Call call) {
        String column = holder.index().columnName();
        return new UniqueViolationException(
                call.message("another row holds that value of the unique column '" + column + "'. No row was changed"),
                List.of(new UniqueViolationException.Clash(
                        column, change.key.subject(), owners.keyOf(holder).subject())));
    }

    /** A claim as one read found it. */
    record Held(Entry entry, Item item) {
        static Held of(Index index, String value, Item item) {
            return new Held(Entry.ofClaim(index, value, item.value()), item);
        }

        Write delete() {
            return Write.delete(entry.key()).ifUnchanged(item);
        }
    }

    private record Wanted(EntryChange change, Entry entry) {
        Write put() {
            return Write.put(entry.key(), entry.claim());
        }
    }

    private record Contest(Wanted wanted, Held held) {}
}
