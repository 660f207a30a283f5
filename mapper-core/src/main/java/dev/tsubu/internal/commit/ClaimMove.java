package dev.tsubu.internal.commit;

import static java.util.Objects.requireNonNull;

import dev.tsubu.CorruptRowException;
import dev.tsubu.internal.index.definition.Entry;
import dev.tsubu.internal.plan.RowChange;
import dev.tsubu.internal.store.Store;
import dev.tsubu.spi.Item;
import dev.tsubu.spi.Write;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What one atomic commit does with the claim on one value: a row gives it up, a row takes it, or both. */
final class ClaimMove {

    private final Entry value;
    private @Nullable Entry givenUp;
    private @Nullable Entry taken;
    private @Nullable RowChange taker;
    private @Nullable Item expected;
    private boolean seenHeld;

    ClaimMove(Entry value) {
        this.value = value;
    }

    byte[] key() {
        return value.key();
    }

    void giveUp(Entry claim) {
        givenUp = claim;
    }

    void take(Entry claim, RowChange change) {
        taken = claim;
        taker = change;
    }

    boolean isGivenUp() {
        return givenUp != null;
    }

    boolean isTaken() {
        return taken != null;
    }

    RowChange taker() {
        return requireNonNull(taker);
    }

    /** Expects the claim to be as the rows say. Returns false if that takes a read. */
    boolean guess(Store store) {
        expected = givenUp == null ? null : store.itemOf(givenUp.claim());
        return givenUp == null || expected != null;
    }

    /** Ends a {@link #guess(Store)} with a read. Any other claim is left for the commit to run into, and so to report. */
    void guess(@Nullable Item read) {
        boolean asGuessed = read != null
                && Arrays.equals(read.value(), requireNonNull(givenUp).claim());
        expected = asGuessed || !isTaken() ? read : null;
    }

    /** Expects the claim to be as a commit found it. */
    void expect(@Nullable Item found) {
        expected = found;
        seenHeld |= found != null;
    }

    boolean isHeld() {
        return expected != null;
    }

    /** Returns whether a commit has run into a claim on this value. */
    boolean wasSeenHeld() {
        return seenHeld;
    }

    /** Returns the claim that is expected. */
    Entry holder() {
        return Entry.ofClaim(
                value.index(), value.value(), requireNonNull(expected).value());
    }

    /** Returns the write of the claim, or null if the row that gives it up turns out not to have it. */
    @Nullable
    Write toWrite() {
        if (taken != null) {
            Write put = Write.put(key(), taken.claim());
            return expected == null ? put.ifAbsent() : put.ifUnchanged(expected);
        }
        // Under another id, it is a fenced writer's, whose commit this one cancels.
        return expected != null && isOwnedByGiver() ? Write.delete(key()).ifUnchanged(expected) : null;
    }

    private boolean isOwnedByGiver() {
        try {
            return holder().owner().equals(requireNonNull(givenUp).owner());
        } catch (CorruptRowException notOurs) {
            return false;
        }
    }
}
