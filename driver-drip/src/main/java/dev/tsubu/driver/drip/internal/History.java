package dev.tsubu.driver.drip.internal;

import static java.util.Objects.requireNonNull;

import dev.tsubu.ChangesCompactedException;
import dev.tsubu.drip.Drip;
import dev.tsubu.drip.DripCompactedException;
import dev.tsubu.drip.Entry;
import dev.tsubu.spi.Deadline;
import dev.tsubu.spi.HistorySupport.Revision;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The past of one row, and the change feed of a table. A position is an entry's key. */
final class History {
    private static final int MAX_PAGE = 1_000;
    // A borrowed Drip stays open, so a waiting reader must look up now and then to see its driver closed.
    private static final long WAIT_SLICE_NANOS = Duration.ofSeconds(1).toNanos();

    private final Connection connection;

    History(Connection connection) {
        this.connection = connection;
    }

    List<Revision> revisions(byte[] key, long before, int n, Deadline deadline) {
        return connection.page(deadline, drip -> drip.before(before, Layout.rowTag(key), n)).stream()
                .map(History::revision)
                .toList();
    }

    long horizon(Deadline deadline) {
        return connection.call(deadline, Drip::horizon);
    }

    List<Revision> changes(byte[] prefix, long after, long knownHorizon, int n, Duration wait, Deadline deadline) {
        String rowPrefix = Layout.rowTag(prefix);
        String feedTag = requireNonNull(Layout.feedTag(rowPrefix), "The prefix has no colon");
        // Where a namespace holds a colon, tables share a feed. Each page gets the whole timeout, or a reader could
        // never get past a long run of another table's changes.
        Duration timeout = Duration.ofNanos(deadline.remainingNanos());
        Deadline endOfWait = Deadline.after(wait);
        List<Revision> found = new ArrayList<>();
        long position = after;
        int size = Math.min(n, MAX_PAGE);
        long bytes = 0;
        while (found.size() < n && bytes < Connection.PAGE_BYTES) {
            long waitNanos = found.isEmpty() ? Math.min(endOfWait.remainingNanos(), WAIT_SLICE_NANOS) : 0;
            boolean inKeptRange = position < knownHorizon;
            List<Entry> page = page(feedTag, position, knownHorizon, size, Duration.ofNanos(waitNanos), timeout);
            for (Entry entry : page) {
                position = entry.key();
                if (found.size() < n && entry.tags().get(0).startsWith(rowPrefix)) {
                    found.add(revision(entry));
                    bytes += entry.size();
                }
            }
            if (page.size() == size || (found.isEmpty() && !page.isEmpty())) {
                size = MAX_PAGE;
            } else if (!found.isEmpty() || endOfWait.hasPassed()) {
                break;
            } else if (inKeptRange) {
                position = Math.max(position, knownHorizon);
            }
        }
        return found;
    }

    private List<Entry> page(String tag, long after, long knownHorizon, int size, Duration wait, Duration timeout) {
        List<Entry> page = connection.page(Deadline.after(timeout), drip -> {
            try {
                return after < knownHorizon
                        ? drip.readKept(knownHorizon, after, tag, size)
                        : drip.pollTag(after, tag, size, wait);
            } catch (DripCompactedException e) {
                throw compacted(after, e.horizon(), e);
            }
        });
        // Drip lets any read start from 0, but the driver's contract does not.
        if (after <= 0) {
            long horizon = horizon(Deadline.after(timeout));
            if (horizon != 0 && horizon != knownHorizon) {
                throw compacted(after, horizon, null);
            }
        }
        return page;
    }

    private static ChangesCompactedException compacted(long after, long horizon, @Nullable Throwable cause) {
        return new ChangesCompactedException(
                "Position " + after + " lies before " + horizon + ", up to which the Drip was compacted", null, cause);
    }

    private static Revision revision(Entry entry) {
        byte[] key = Layout.key(entry.tags().get(0));
        return new Revision(entry.key(), key, Layout.isTombstone(entry) ? null : Layout.row(entry));
    }
}
