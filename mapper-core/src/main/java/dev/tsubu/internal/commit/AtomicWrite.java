package dev.tsubu.internal.commit;

import static java.util.Objects.requireNonNull;

import dev.tsubu.MapperException;
import dev.tsubu.internal.index.Owners;
import dev.tsubu.internal.index.definition.Entry;
import dev.tsubu.internal.plan.RowChange;
import dev.tsubu.internal.row.RowKey;
import dev.tsubu.internal.row.Rows;
import dev.tsubu.internal.store.Call;
import dev.tsubu.spi.Commit;
import dev.tsubu.spi.Commit.Check;
import dev.tsubu.spi.Committed;
import dev.tsubu.spi.Item;
import dev.tsubu.spi.OrderedSetSupport.Member;
import dev.tsubu.spi.Write;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Changes that commit together, and what the store has told of their claims so far. It does no I/O.
 *
 * <p>A claim that exists is taken by the fenced rules: only if its owner does not hold the value, and only with a fence on
 * that owner. Here the fence is part of the same commit.
 */
final class AtomicWrite {

    private final Call call;
    private final Map<ByteBuffer, RowChange> changes = new LinkedHashMap<>();
    private final Map<ByteBuffer, Check> checks = new LinkedHashMap<>();
    private final Map<ByteBuffer, ClaimMove> moves = new LinkedHashMap<>();
    private final Map<ByteBuffer, Write> fences = new LinkedHashMap<>();
    private final List<ClaimMove> contested = new ArrayList<>();
    private @Nullable MapperException clash;
    private @Nullable CommitResult result;

    AtomicWrite(List<RowChange> planned, List<Check> reads, Call call) {
        this.call = call;
        reads.forEach(read -> checks.put(ByteBuffer.wrap(read.key()), read));
        for (RowChange change : planned) {
            changes.put(ByteBuffer.wrap(change.key().bytes()), change);
            Entry.claims(change.removed()).forEach(claim -> moveOf(claim).giveUp(claim));
            for (Entry claim : Entry.claims(change.added())) {
                ClaimMove move = moveOf(claim);
                if (move.isTaken()) {
                    clash = Violations.of(change, claim, move.taker().key(), call);
                }
                move.take(claim, change);
            }
        }
    }

    boolean isOpen() {
        return result == null;
    }

    CommitResult result() {
        return requireNonNull(result);
    }

    /** Gives it its result, unless it has one. */
    void close(CommitResult reached) {
        if (result == null) {
            result = reached;
        }
    }

    Collection<ClaimMove> moves() {
        return moves.values();
    }

    /** Returns the moves whose claim belongs to a row outside this commit, which must be read. */
    List<ClaimMove> contested() {
        return contested;
    }

    Commit toCommit() {
        List<Write> writes = new ArrayList<>();
        List<Member> added = new ArrayList<>();
        List<Member> removed = new ArrayList<>();
        for (RowChange change : changes.values()) {
            writes.add(change.write());
            added.addAll(change.membersAdded());
            removed.addAll(change.membersRemoved());
        }
        List<Check> reads = List.copyOf(checks.values());
        if (clash != null) {
            // It only asks whether the clash came of rows that were read at different times.
            return new Commit(new Commit(reads, writes, added, removed).conditions(), List.of(), List.of(), List.of());
        }
        writes.addAll(fences.values());
        for (ClaimMove move : moves.values()) {
            Write write = move.toWrite();
            if (write != null) {
                writes.add(write);
            }
        }
        return new Commit(reads, writes, added, removed);
    }

    /** Takes the store's answer to {@link #toCommit}. It stays open if only claims stood in the way. */
    void accept(Committed answer) {
        switch (answer.status()) {
            case APPLIED -> close(clash == null ? CommitResult.APPLIED : CommitResult.refused(clash));
            case CONFLICT -> learn(answer.found());
            case NOT_HERE -> close(CommitResult.NOT_HERE);
            case NOT_NOW -> close(CommitResult.NOT_NOW);
            case FAILED -> close(CommitResult.failed(explain(requireNonNull(answer.failure()))));
        }
    }

    /** Refuses the changes, or adds the fences that let them take the {@link #contested} claims. */
    void settleContests(Map<Rows<?, ?>, Owners<?, ?>> owners) {
        try {
            for (ClaimMove move : contested) {
                settle(move, requireNonNull(owners.get(move.taker().rows())));
            }
        } catch (MapperException unreadableOwner) {
            close(CommitResult.refused(unreadableOwner));
        }
        contested.clear();
    }

    private void learn(List<Check> found) {
        if (!found.stream().allMatch(key -> moves.containsKey(ByteBuffer.wrap(key.key())))) {
            close(CommitResult.LOST);
            return;
        }
        try {
            for (Check claim : found) {
                ClaimMove move = requireNonNull(moves.get(ByteBuffer.wrap(claim.key())));
                move.expect(claim.item());
                if (move.isTaken() && move.isHeld()) {
                    contest(move);
                }
            }
        } catch (MapperException damagedClaim) {
            close(CommitResult.refused(damagedClaim));
        }
    }

    private void contest(ClaimMove move) {
        Entry holder = move.holder();
        RowKey<?> key = move.taker().rows().keyAt(holder.owner());
        RowChange owner = changes.get(ByteBuffer.wrap(key.bytes()));
        if (owner == null) {
            contested.add(move);
        } else if (!holder.owner().equals(move.taker().key().text())
                && Entry.claims(owner.held()).stream()
                        .anyMatch(kept -> kept.claimName().equals(holder.claimName()))) {
            close(CommitResult.refused(Violations.of(move.taker(), holder, key, call)));
        }
        // Otherwise the owner's own write is the fence.
    }

    private void settle(ClaimMove move, Owners<?, ?> owners) {
        Entry holder = move.holder();
        Check read = owners.readOf(holder);
        ByteBuffer key = ByteBuffer.wrap(read.key());
        Write fenced = fences.get(key);
        Check earlier = fenced == null ? checks.get(key) : new Check(read.key(), fenced.expected());
        if (earlier != null && !isSame(earlier.item(), read.item())) {
            close(CommitResult.LOST);
        } else if (owners.holds(holder)) {
            close(CommitResult.refused(Violations.of(move.taker(), holder, owners.keyOf(holder), call)));
        } else if (read.item() == null) {
            checks.put(key, read);
        } else {
            checks.remove(key);
            fences.put(key, owners.fenceOf(holder));
        }
    }

    private MapperException explain(MapperException failure) {
        if (changes.isEmpty() || clash != null) {
            return call.explainSideStep(failure);
        }
        return changes.size() == 1
                ? call.explain(failure, changes.values().iterator().next().key().subject())
                : call.explain(failure);
    }

    private ClaimMove moveOf(Entry claim) {
        return moves.computeIfAbsent(ByteBuffer.wrap(claim.key()), key -> new ClaimMove(claim));
    }

    private static boolean isSame(@Nullable Item one, @Nullable Item other) {
        if (one == null || other == null) {
            return one == null && other == null;
        }
        return one.token() == other.token() && Arrays.equals(one.value(), other.value());
    }
}
