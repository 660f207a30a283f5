package dev.tsubu.internal.table;

import dev.tsubu.Change;
import dev.tsubu.CorruptRowException;
import dev.tsubu.internal.row.Placeholder;
import dev.tsubu.internal.row.RowKey;
import dev.tsubu.internal.row.Rows;
import dev.tsubu.internal.row.StoredRow;
import dev.tsubu.internal.store.Call;
import dev.tsubu.internal.store.Chunks;
import dev.tsubu.internal.store.Store;
import dev.tsubu.spi.Capability;
import dev.tsubu.spi.Deadline;
import dev.tsubu.spi.HistorySupport.Revision;
import dev.tsubu.spi.Item;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A table's history and change feed: the store's, without the placeholders and fences that the mapper wrote. */
public final class Feed<K, R> {
    private static final List<Capability> HISTORY = List.of(Capability.HISTORY);
    /** A reader cannot know how large the next changes are, so it gets no more once they have reached this size. */
    private static final int MAX_CHANGES_BYTES = 4 << 20;

    private final Rows<K, R> rows;
    private final Store store;

    Feed(Rows<K, R> rows, Store store) {
        this.rows = rows;
        this.store = store;
    }

    public List<Change<K, R>> history(K key, int n) {
        return store.events().call("history", key, call -> {
            check(call, n);
            byte[] bytes = rows.keyOf(key).bytes();
            List<Change<K, R>> found = new ArrayList<>();
            long before = Long.MAX_VALUE;
            while (found.size() < n) {
                call.nextBatch();
                List<Revision> batch = revisions(bytes, before, Math.min(n - found.size(), Chunks.BATCH), call);
                if (batch.isEmpty()) {
                    break;
                }
                List<Change<K, R>> older = new ArrayList<>();
                eachVisible(batch, call, older::add);
                found.addAll(0, older);
                before = batch.get(0).position();
            }
            return List.copyOf(found);
        });
    }

    public List<Change<K, R>> changes(long after, int n, Duration wait) {
        return store.events().call("changes", null, call -> {
            check(call, n);
            if (after < 0 || wait.isNegative()) {
                throw new IllegalArgumentException(call.message("the position and the wait must not be negative"));
            }
            long horizon = after == 0 ? horizon(call) : 0;
            Deadline end = Deadline.after(wait);
            List<Change<K, R>> found = new ArrayList<>();
            long position = after;
            long bytes = 0;
            while (found.size() < n && (found.isEmpty() || bytes < MAX_CHANGES_BYTES)) {
                Duration left = found.isEmpty() ? Duration.ofNanos(end.remainingNanos()) : Duration.ZERO;
                List<Revision> batch = read(position, horizon, n - found.size(), left, call);
                if (batch.isEmpty()) {
                    break;
                }
                try {
                    eachVisible(batch, call, found::add);
                } catch (CorruptRowException e) {
                    // The changes before it come first, so that a reader who skips it misses no other.
                    if (found.isEmpty()) {
                        throw e;
                    }
                    break;
                }
                position = batch.get(batch.size() - 1).position();
                bytes += bytesOf(batch);
            }
            return List.copyOf(found);
        });
    }

    public long replay(Consumer<? super Change<K, R>> consumer) {
        return store.events().call("replay", null, call -> {
            store.features().require(call.operation(), HISTORY);
            long horizon = horizon(call);
            long position = 0;
            while (true) {
                List<Revision> batch = read(position, horizon, Chunks.BATCH, Duration.ZERO, call);
                if (batch.isEmpty()) {
                    return Math.max(position, horizon);
                }
                eachVisible(batch, call, consumer);
                position = batch.get(batch.size() - 1).position();
            }
        });
    }

    private static long bytesOf(List<Revision> batch) {
        long bytes = 0;
        for (Revision revision : batch) {
            byte[] value = revision.value();
            bytes += value == null ? 0 : value.length;
        }
        return bytes;
    }

    private void check(Call call, int n) {
        store.features().require(call.operation(), HISTORY);
        if (n < 0) {
            throw new IllegalArgumentException(call.message("the number of changes must not be negative"));
        }
    }

    private long horizon(Call call) {
        return store.ask(call, () -> store.history().horizon(call.deadline()));
    }

    private List<Revision> read(long after, long horizon, int n, Duration wait, Call call) {
        call.nextBatch();
        int limit = Math.min(n, Chunks.BATCH);
        return store.ask(
                call, () -> store.history().changes(rows.prefix(), after, horizon, limit, wait, call.deadline()));
    }

    private List<Revision> revisions(byte[] key, long before, int n, Call call) {
        return store.ask(call, () -> store.history().revisions(key, before, n, call.deadline()));
    }

    private void eachVisible(List<Revision> revisions, Call call, Consumer<? super Change<K, R>> consumer) {
        for (Revision revision : revisions) {
            Change<K, R> change;
            try {
                change = changeOf(revision, call);
            } catch (CorruptRowException e) {
                throw new CorruptRowException(e, revision.position());
            }
            if (change != null) {
                consumer.accept(change);
            }
        }
    }

    private @Nullable Change<K, R> changeOf(Revision revision, Call call) {
        RowKey<K> rowKey = rows.keyAt(revision.key());
        K key = rowKey.key();
        byte[] value = revision.value();
        if (key == null) {
            store.events().warn("The feed passed over a key that has its prefix but not its key's type", null);
            return null;
        }
        if (value == null) {
            // With its predecessor compacted away, a delete is shown: one too many does no harm.
            return predecessor(revision, call) == Before.NO_ROW ? null : new Change<>(revision.position(), key, null);
        }
        StoredRow<K, R> row = rows.found(rowKey, new Item(value, 0, 0));
        if (row == null || (row.envelope().isFence() && predecessor(revision, call) == Before.ROW)) {
            return null;
        }
        return new Change<>(revision.position(), key, row.decode());
    }

    private Before predecessor(Revision revision, Call call) {
        call.nextBatch();
        List<Revision> older = revisions(revision.key(), revision.position(), 1, call);
        if (older.isEmpty()) {
            return Before.NOT_KEPT;
        }
        byte[] value = older.get(0).value();
        return value == null || Placeholder.is(value) ? Before.NO_ROW : Before.ROW;
    }

    private enum Before {
        ROW,
        NO_ROW,
        NOT_KEPT
    }
}
