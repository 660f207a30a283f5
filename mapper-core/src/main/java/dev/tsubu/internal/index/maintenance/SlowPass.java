package dev.tsubu.internal.index.maintenance;

import dev.tsubu.internal.index.Claims;
import dev.tsubu.internal.index.Leftovers;
import dev.tsubu.internal.index.Members;
import dev.tsubu.internal.index.Owners;
import dev.tsubu.internal.index.definition.Entry;
import dev.tsubu.internal.index.definition.Index;
import dev.tsubu.internal.index.definition.Reminder;
import dev.tsubu.internal.row.Rows;
import dev.tsubu.internal.store.Call;
import dev.tsubu.internal.store.Chunks;
import dev.tsubu.internal.store.Store;
import dev.tsubu.spi.OrderedSetSupport.Member;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Walks all of one index in the background, and removes the leftovers that have no reminder: those of crashed writers
 * and of 0.1.0. Unlike a sweep, it rests for most of the time, and lets a write that is under way finish. For one call.
 */
final class SlowPass<K, R> {

    // It cannot know how large the rows are before it reads them, and must not be a burden on the heap.
    static final int ROWS_AT_ONCE = 32;

    private final Rows<K, R> rows;
    private final Store store;
    private final Index index;
    private final Leftovers<K, R> leftovers;
    private final SlowJob job;
    private final Call call;

    SlowPass(Rows<K, R> rows, Store store, Index index, Consumer<Duration> sleep) {
        this.rows = rows;
        this.store = store;
        this.index = index;
        this.leftovers = new Leftovers<>(rows, store);
        this.job = new SlowJob(store, rows.ownKey("swept:" + index.id()), sleep);
        this.call = job.call();
    }

    /** Makes the pass, unless some process is making one or has just made one. */
    void run() {
        job.run(this::walk);
    }

    private void walk() {
        IndexWalk walk = new IndexWalk(store, call);
        if (index.isUnique()) {
            walk.claims(
                    index,
                    found -> removeAbandoned(
                            found, Claims.Held::entry, this::isStored, dead -> leftovers.removeClaims(dead, call)));
        } else {
            walk.members(
                    index,
                    found -> removeAbandoned(
                            found,
                            entry -> entry,
                            entry -> isStored(entry.member()),
                            dead -> leftovers.removeMembers(dead, new Owners<>(rows, store, dead, call), call)));
        }
        walk.reminders(
                index,
                found -> removeAbandoned(
                        found,
                        Reminder::entry,
                        reminder -> isStored(reminder.member()),
                        dead -> new ReminderBatch<>(rows, store, dead, call).removeDead()));
    }

    /** Hands to {@code remove} those that their rows do not hold, and that no writer is about to commit or to remove. */
    private <T> void removeAbandoned(
            List<T> found, Function<T, Entry> entryOf, Predicate<T> isStored, Consumer<List<T>> remove) {
        List<T> orphans = new ArrayList<>();
        List<T> suspects = new ArrayList<>();
        for (List<T> part : Chunks.of(found, ROWS_AT_ONCE)) {
            call.nextBatch();
            Owners<K, R> owners =
                    new Owners<>(rows, store, part.stream().map(entryOf).toList(), call);
            for (T one : part) {
                Entry entry = entryOf.apply(one);
                if (leftovers.judge(entry, owners) == Leftovers.Verdict.DEAD) {
                    (owners.isGone(entry) ? orphans : suspects).add(one);
                }
            }
        }
        // These go first: they need no fence, which a full store would refuse.
        call.nextBatch();
        remove.accept(orphans);
        if (!suspects.isEmpty()) {
            // A write that is under way ends within its timeout. One that takes longer is fenced, and tries again.
            job.awaitWriters();
            for (List<T> part : Chunks.of(suspects.stream().filter(isStored).toList(), ROWS_AT_ONCE)) {
                call.nextBatch();
                remove.accept(part);
            }
        }
    }

    private boolean isStored(Claims.Held claim) {
        call.nextBatch();
        return !new Claims(store).stillHeld(List.of(claim.entry()), call).isEmpty();
    }

    private boolean isStored(Member member) {
        return Members.contains(store, member, call);
    }
}
