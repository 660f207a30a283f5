package dev.tsubu.driver.drip.internal;

import dev.tsubu.MapperException;
import dev.tsubu.drip.Bundle;
import dev.tsubu.drip.Entry;
import dev.tsubu.drip.WriteOutcome;
import dev.tsubu.spi.Commit;
import dev.tsubu.spi.Committed;
import dev.tsubu.spi.Deadline;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Applies commits, each as one bundle, in rounds of at most one read and one append.
 *
 * <p>Most need no read and end in the first round. One that Drip refuses goes round again: the read then finds its
 * conflict, or the tombstones that stand for its absent keys. One whose outcome is unknown never does.
 */
final class Commits {
    private final Connection connection;
    private final Rows rows;
    private final Clock clock;

    Commits(Connection connection, Rows rows, Clock clock) {
        this.connection = connection;
        this.rows = rows;
        this.clock = clock;
    }

    List<Committed> apply(List<Commit> commits, Deadline deadline) {
        List<CommitAttempt> attempts = commits.stream().map(CommitAttempt::new).toList();
        List<CommitAttempt> open = attempts;
        while (!open.isEmpty()) {
            try {
                round(open, deadline);
            } catch (MapperException e) {
                open.stream().filter(CommitAttempt::isOpen).forEach(attempt -> attempt.fail(e));
            }
            open = open.stream().filter(CommitAttempt::isOpen).toList();
        }
        return attempts.stream().map(CommitAttempt::result).toList();
    }

    private void round(List<CommitAttempt> attempts, Deadline deadline) {
        List<String> tags = attempts.stream()
                .flatMap(attempt -> attempt.tagsToRead().stream())
                .toList();
        Map<String, Entry> newest = tags.isEmpty() ? Map.of() : rows.newest(tags, deadline);
        List<CommitAttempt> sent = new ArrayList<>(attempts.size());
        List<Bundle> bundles = new ArrayList<>(attempts.size());
        for (CommitAttempt attempt : attempts) {
            Bundle bundle = attempt.prepare(newest, clock);
            if (bundle != null) {
                sent.add(attempt);
                bundles.add(bundle);
            }
        }
        if (!bundles.isEmpty()) {
            List<WriteOutcome> outcomes = connection.write(deadline, drip -> drip.writeBundles(bundles));
            for (int i = 0; i < sent.size(); i++) {
                sent.get(i).settle(bundles.get(i), outcomes.get(i));
            }
        }
    }
}
