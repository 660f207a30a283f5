package dev.tsubu.driver.drip.internal;

import static java.util.Objects.requireNonNull;

import dev.tsubu.LimitExceededException;
import dev.tsubu.MapperException;
import dev.tsubu.drip.Bundle;
import dev.tsubu.drip.DripException;
import dev.tsubu.drip.DripUnsupportedException;
import dev.tsubu.drip.Entry;
import dev.tsubu.drip.Latest;
import dev.tsubu.drip.NewEntry;
import dev.tsubu.drip.WriteOutcome;
import dev.tsubu.spi.Commit;
import dev.tsubu.spi.Commit.Check;
import dev.tsubu.spi.Committed;
import dev.tsubu.spi.Item;
import dev.tsubu.spi.Write;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One commit on its way through the rounds of {@link Commits}. */
final class CommitAttempt {
    private final Commit commit;
    private final List<Check> checks;

    /** The tags of the deletes without a condition. They are read, since the feed must show no delete of nothing. */
    private final List<String> plainDeletes;

    private boolean mustRead;
    private @Nullable Committed result;

    CommitAttempt(Commit commit) {
        this.commit = commit;
        checks = commit.conditions();
        plainDeletes = commit.writes().stream()
                .filter(write -> write.value() == null && write.expected() == null)
                .map(write -> Layout.rowTag(write.key()))
                .toList();
        // A row that expires may have done so. An absent key first tries its luck: most never had an entry.
        mustRead = !plainDeletes.isEmpty() || checks.stream().anyMatch(check -> token(check.item()) < 0);
    }

    boolean isOpen() {
        return result == null;
    }

    Committed result() {
        return requireNonNull(result);
    }

    void fail(MapperException failure) {
        result = Committed.failed(failure);
    }

    List<String> tagsToRead() {
        if (!mustRead) {
            return List.of();
        }
        List<String> tags = new ArrayList<>(plainDeletes);
        checks.forEach(check -> tags.add(Layout.rowTag(check.key())));
        return tags;
    }

    /** Returns what to send, given the newest entries of {@link #tagsToRead}, or null if there is a result already. */
    @Nullable
    Bundle prepare(Map<String, Entry> newest, Clock clock) {
        try {
            commit.writes().forEach(RowWrites::checkStorable);
            List<Check> failed = mustRead ? failedChecks(newest) : List.of();
            if (failed.isEmpty()) {
                // What was read for another commit may show a key as present, which must not become the condition.
                Map<String, Entry> read = mustRead ? newest : Map.of();
                return Bundle.of(conditions(read), entries(read, clock));
            }
            result = Committed.conflict(failed);
        } catch (MapperException e) {
            fail(e);
        } catch (IllegalArgumentException e) {
            fail(new LimitExceededException("The commit is too large for drip. " + e.getMessage(), null, e));
        }
        return null;
    }

    void settle(Bundle sent, WriteOutcome outcome) {
        DripException failure = outcome.failure();
        if (failure instanceof DripUnsupportedException) {
            result = Committed.NOT_HERE;
        } else if (failure != null) {
            fail(sent.entries().isEmpty() ? Connection.noRowChanged(failure) : Connection.translate(failure));
        } else if (outcome.stored()) {
            result = Committed.APPLIED;
        } else {
            mustRead = true;
        }
    }

    private List<Check> failedChecks(Map<String, Entry> newest) {
        List<Check> failed = new ArrayList<>();
        for (Check check : checks) {
            Item found = Rows.item(newest.get(Layout.rowTag(check.key())));
            if ((found == null) != (check.item() == null) || token(found) != token(check.item())) {
                failed.add(new Check(check.key(), found));
            }
        }
        return failed;
    }

    private List<Latest> conditions(Map<String, Entry> read) {
        List<Latest> conditions = new ArrayList<>();
        for (Check check : checks) {
            String tag = Layout.rowTag(check.key());
            conditions.add(check.item() == null ? asRead(tag, read) : new Latest(tag, Math.abs(token(check.item()))));
        }
        plainDeletes.forEach(tag -> conditions.add(asRead(tag, read)));
        return conditions;
    }

    private List<NewEntry> entries(Map<String, Entry> read, Clock clock) {
        List<NewEntry> entries = new ArrayList<>();
        for (Write write : commit.writes()) {
            String tag = Layout.rowTag(write.key());
            Entry current = read.get(tag);
            if (write.value() != null
                    || write.expected() != null
                    || (current != null && !Layout.isTombstone(current))) {
                entries.add(new NewEntry(RowWrites.valueOf(write, current, clock), Layout.tags(tag), List.of()));
            }
        }
        commit.removed().forEach(member -> entries.add(OrderedSets.entry(member, false)));
        commit.added().forEach(member -> entries.add(OrderedSets.entry(member, true)));
        return entries;
    }

    private static Latest asRead(String tag, Map<String, Entry> read) {
        Entry current = read.get(tag);
        return new Latest(tag, current == null ? 0 : current.key());
    }

    private static long token(@Nullable Item item) {
        return item == null ? 0 : item.token();
    }
}
