package dev.tsubu.driver.drip.internal;

import dev.tsubu.LimitExceededException;
import dev.tsubu.MapperException;
import dev.tsubu.UnsupportedByStoreException;
import dev.tsubu.drip.DripException;
import dev.tsubu.drip.Entry;
import dev.tsubu.drip.Latest;
import dev.tsubu.drip.NewEntry;
import dev.tsubu.drip.WriteOutcome;
import dev.tsubu.spi.Deadline;
import dev.tsubu.spi.Item;
import dev.tsubu.spi.Write;
import dev.tsubu.spi.WriteResult;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Applies a batch of writes in rounds of at most one read and one append.
 *
 * <p>Most writes need no read and end in the first round. A delete or an insert that is refused because another writer
 * came between goes round again; one whose outcome is unknown never does.
 */
final class RowWrites {
    static final int MAX_ROW_BYTES = 16 << 20;

    private final Connection connection;
    private final Rows rows;
    private final Clock clock;

    RowWrites(Connection connection, Rows rows, Clock clock) {
        this.connection = connection;
        this.rows = rows;
        this.clock = clock;
    }

    static void checkStorable(Write write) {
        byte[] value = write.value();
        if (write.flags() != 0) {
            throw new UnsupportedByStoreException("drip does not support FLAGS; only the memcached protocol has them");
        }
        if (value != null && value.length > MAX_ROW_BYTES) {
            throw new LimitExceededException(
                    "A row on drip has at most " + MAX_ROW_BYTES + " bytes, not " + value.length);
        }
    }

    /** Returns the value of a write's entry. A write that keeps an expiry needs the entry that it replaces. */
    static byte[] valueOf(Write write, @Nullable Entry current, Clock clock) {
        long expiresAt = Layout.NEVER;
        if (write.ttlMillis() > 0) {
            expiresAt = clock.millis() + write.ttlMillis();
        } else if (write.keepsExpiry() && current != null) {
            expiresAt = Layout.expiresAt(current);
        }
        return Layout.value(write.value(), expiresAt);
    }

    List<WriteResult> apply(List<Write> writes, Deadline deadline) {
        writes.forEach(RowWrites::checkStorable);
        List<Attempt> attempts = writes.stream().map(Attempt::new).toList();
        List<Attempt> open = attempts;
        while (!open.isEmpty()) {
            try {
                round(open, deadline);
            } catch (MapperException e) {
                open.stream().filter(Attempt::isOpen).forEach(attempt -> attempt.result = WriteResult.failed(e));
            }
            open = open.stream().filter(Attempt::isOpen).toList();
        }
        return attempts.stream().map(attempt -> attempt.result).toList();
    }

    private void round(List<Attempt> attempts, Deadline deadline) {
        List<String> tags = new ArrayList<>();
        for (Attempt attempt : attempts) {
            if (attempt.mustRead) {
                tags.add(attempt.tag);
            }
        }
        Map<String, Entry> newest = tags.isEmpty() ? Map.of() : rows.newest(tags, deadline);

        List<Attempt> sent = new ArrayList<>(attempts.size());
        List<NewEntry> entries = new ArrayList<>(attempts.size());
        for (Attempt attempt : attempts) {
            Entry current = newest.get(attempt.tag);
            if (attempt.mustRead && !attempt.allows(current)) {
                attempt.result = WriteResult.of(false);
            } else {
                sent.add(attempt);
                entries.add(attempt.entry(current, clock));
            }
        }
        if (!entries.isEmpty()) {
            List<WriteOutcome> outcomes = connection.write(deadline, drip -> drip.writeAll(entries));
            for (int i = 0; i < sent.size(); i++) {
                sent.get(i).settle(outcomes.get(i));
            }
        }
    }

    private static final class Attempt {
        private final Write write;
        private final String tag;
        private final @Nullable Item expected;
        private boolean mustRead;
        private @Nullable WriteResult result;

        Attempt(Write write) {
            this.write = write;
            this.tag = Layout.rowTag(write.key());
            this.expected = write.expected();
            // An insert first tries its luck: most are of keys that never had an entry.
            this.mustRead = expected != null ? expected.token() < 0 : write.value() == null;
        }

        boolean isOpen() {
            return result == null;
        }

        boolean allows(@Nullable Entry current) {
            if (current == null || Layout.isTombstone(current)) {
                return write.onlyIfAbsent();
            }
            return !write.onlyIfAbsent() && (expected == null || expected.token() == Rows.token(current));
        }

        NewEntry entry(@Nullable Entry current, Clock clock) {
            return new NewEntry(valueOf(write, current, clock), Layout.tags(tag), conditions(current));
        }

        void settle(WriteOutcome outcome) {
            DripException failure = outcome.failure();
            if (failure != null) {
                result = WriteResult.failed(Connection.translate(failure));
            } else if (outcome.stored() || expected != null) {
                result = WriteResult.of(outcome.stored());
            } else {
                mustRead = true;
            }
        }

        private List<Latest> conditions(@Nullable Entry current) {
            if (expected != null) {
                return List.of(new Latest(tag, Math.abs(expected.token())));
            }
            boolean plainPut = write.value() != null && !write.onlyIfAbsent();
            return plainPut ? List.of() : List.of(new Latest(tag, current == null ? 0 : current.key()));
        }
    }
}
