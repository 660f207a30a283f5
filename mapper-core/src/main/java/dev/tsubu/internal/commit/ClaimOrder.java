package dev.tsubu.internal.commit;

import dev.tsubu.internal.commit.CommitResult.Status;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Makes the rows of a batch take and give up unique values as if they were written one by one. A driver applies commits
 * in any order, so a write waits for the earlier ones that touch one of its values.
 */
final class ClaimOrder {

    // Values that some row has. Those who want one will be refused in any order, so they need not wait for each other.
    private final Set<ByteBuffer> held = new HashSet<>();
    private final Set<ByteBuffer> undecided = new HashSet<>();
    private List<AtomicWrite> waiting;
    private List<AtomicWrite> sent = List.of();

    ClaimOrder(List<AtomicWrite> batch) {
        this.waiting = batch;
    }

    /** Returns the writes that may go now, or none at the end. Those that it returned before must have their results. */
    List<AtomicWrite> next() {
        if (waiting.isEmpty()) {
            return List.of();
        }
        sent.forEach(this::note);
        Set<ByteBuffer> wanted = new HashSet<>();
        Set<ByteBuffer> givenUp = new HashSet<>();
        List<AtomicWrite> now = new ArrayList<>();
        List<AtomicWrite> later = new ArrayList<>();
        for (AtomicWrite write : waiting) {
            if (write.moves().stream().anyMatch(move -> undecided.contains(keyOf(move)))) {
                write.close(CommitResult.BLOCKED);
                note(write);
                continue;
            }
            boolean waits = false;
            for (ClaimMove move : write.moves()) {
                ByteBuffer key = keyOf(move);
                waits |= givenUp.contains(key) || (wanted.contains(key) && (move.isGivenUp() || !held.contains(key)));
                (move.isGivenUp() ? givenUp : wanted).add(key);
            }
            (waits ? later : now).add(write);
        }
        waiting = later;
        sent = now;
        return now;
    }

    private void note(AtomicWrite write) {
        CommitResult result = write.result();
        boolean applied = result.status() == Status.APPLIED;
        for (ClaimMove move : write.moves()) {
            if (!applied && result.failure() == null) {
                undecided.add(keyOf(move));
            } else if (applied ? move.isTaken() : move.wasSeenHeld()) {
                held.add(keyOf(move));
            } else if (applied) {
                held.remove(keyOf(move));
            }
        }
    }

    private static ByteBuffer keyOf(ClaimMove move) {
        return ByteBuffer.wrap(move.key());
    }
}
