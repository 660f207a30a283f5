package dev.tsubu.internal.commit;

import dev.tsubu.MapperException;
import dev.tsubu.internal.index.Owners;
import dev.tsubu.internal.index.definition.Entry;
import dev.tsubu.internal.plan.RowChange;
import dev.tsubu.internal.row.Rows;
import dev.tsubu.internal.store.Call;
import dev.tsubu.internal.store.Store;
import dev.tsubu.spi.Commit.Check;
import dev.tsubu.spi.Committed;
import dev.tsubu.spi.Item;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Commits rows with their index entries in one step, on a store that {@linkplain Store#isAtomic can}. It never throws a
 * {@link MapperException}.
 *
 * <p>It guesses that new unique values are free and that old ones are claimed as the row says, so it takes one round trip.
 * Where the store answers otherwise, it reads the claim's owner, and then refuses or sends the commit again.
 */
public final class AtomicCommitter {

    private static final int ROUNDS = 3;

    private final Store store;
    private final Call call;
    private final BooleanSupplier plansStillHold;

    /** Takes a check that is made just before rows are sent; if it says no, they are lost. */
    public AtomicCommitter(Store store, Call call, BooleanSupplier plansStillHold) {
        this.store = store;
        this.call = call;
        this.plansStillHold = plansStillHold;
    }

    /** Returns a committer that adds these conditions to the commit of each change. */
    Committer checking(List<Check> checks) {
        return changes -> commitEach(changes, checks);
    }

    private List<CommitResult> commitEach(List<RowChange> changes, List<Check> checks) {
        List<AtomicWrite> writes = changes.stream()
                .map(change -> new AtomicWrite(List.of(change), checks, call))
                .toList();
        ClaimOrder order = new ClaimOrder(writes);
        for (List<AtomicWrite> next = order.next(); !next.isEmpty(); next = order.next()) {
            send(next);
        }
        return writes.stream().map(AtomicWrite::result).toList();
    }

    /**
     * Commits changes of any tables, all or none. Unique values are judged as they would be afterwards, and a refusal
     * comes only if the rows were as they had been read.
     *
     * @param changes of distinct keys; there may be none
     * @param reads other rows, which must still be as they were read
     */
    public CommitResult commitTogether(List<RowChange> changes, List<Check> reads) {
        AtomicWrite write = new AtomicWrite(changes, reads, call);
        send(List.of(write));
        return write.result();
    }

    /** Gives each of the writes its result. */
    private void send(List<AtomicWrite> writes) {
        CommitResult otherwise = CommitResult.BLOCKED;
        try {
            learnOldClaims(writes);
            for (int round = 0; round < ROUNDS && !open(writes).isEmpty(); round++) {
                if (!plansStillHold.getAsBoolean()) {
                    otherwise = CommitResult.LOST;
                    break;
                }
                sendOnce(open(writes));
                readHolders(open(writes));
            }
        } catch (MapperException e) {
            otherwise = CommitResult.failed(e);
        }
        for (AtomicWrite write : open(writes)) {
            write.close(otherwise);
        }
    }

    private void sendOnce(List<AtomicWrite> writes) {
        Iterator<Committed> answers = store.commitAll(
                        writes.stream().map(AtomicWrite::toCommit).toList(), call)
                .iterator();
        writes.forEach(write -> write.accept(answers.next()));
    }

    // A driver with tokens compares only with what it has read.
    private void learnOldClaims(List<AtomicWrite> writes) {
        List<ClaimMove> unread = new ArrayList<>();
        for (AtomicWrite write : writes) {
            for (ClaimMove move : write.moves()) {
                if (!move.guess(store)) {
                    unread.add(move);
                }
            }
        }
        Iterator<@Nullable Item> items =
                store.getAll(unread.stream().map(ClaimMove::key).toList(), call).iterator();
        unread.forEach(move -> move.guess(items.next()));
    }

    private void readHolders(List<AtomicWrite> writes) {
        Map<Rows<?, ?>, List<Entry>> holders = new LinkedHashMap<>();
        for (AtomicWrite write : writes) {
            for (ClaimMove move : write.contested()) {
                holders.computeIfAbsent(move.taker().rows(), rows -> new ArrayList<>())
                        .add(move.holder());
            }
        }
        Map<Rows<?, ?>, Owners<?, ?>> owners = new HashMap<>();
        holders.forEach((rows, entries) -> owners.put(rows, new Owners<>(rows, store, entries, call)));
        writes.forEach(write -> write.settleContests(owners));
    }

    private static List<AtomicWrite> open(List<AtomicWrite> writes) {
        return writes.stream().filter(AtomicWrite::isOpen).toList();
    }
}
