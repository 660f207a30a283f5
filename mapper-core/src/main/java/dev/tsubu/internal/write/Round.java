package dev.tsubu.internal.write;

import dev.tsubu.MapperException;
import dev.tsubu.internal.index.EntryChange;
import dev.tsubu.internal.index.Index;
import dev.tsubu.internal.index.IndexCatalog;
import dev.tsubu.internal.index.IndexWriter;
import dev.tsubu.internal.index.Indexes;
import dev.tsubu.internal.row.Envelope;
import dev.tsubu.internal.row.Rows;
import dev.tsubu.internal.row.StoredRow;
import dev.tsubu.internal.store.Call;
import dev.tsubu.internal.store.Store;
import dev.tsubu.internal.write.Mutation.Knowledge;
import dev.tsubu.spi.Item;
import dev.tsubu.spi.Write;
import dev.tsubu.spi.WriteResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One attempt at each mutation of a batch: read, draft, prepare the indexes, commit, clean up. Each step is pipelined. */
final class Round<K, R> {
    // A claim whose row does not hold its value may be a write in progress. Fencing it at once would let two
    // writers cancel each other for ever; after this many attempts, which take as long as its own, it has stalled.
    private static final int PATIENCE = 3;

    private final Rows<K, R> rows;
    private final Store store;
    private final IndexWriter<K, R> indexWriter;
    private final IndexCatalog catalog;
    private final List<Index> indexes;
    private final Call call;

    Round(Rows<K, R> rows, Indexes<K, R> tableIndexes, Call call) {
        this.rows = rows;
        this.store = rows.store();
        this.indexWriter = tableIndexes.writer();
        this.catalog = tableIndexes.catalog();
        this.indexes = catalog.forWriting(call);
        this.call = call;
    }

    /** Settles or loses each mutation. It throws a {@link MapperException} only before any commit. */
    void run(List<Mutation<K, R>> mutations) {
        read(mutations);
        List<Commit<K, R>> commits = new ArrayList<>(mutations.size());
        for (Mutation<K, R> mutation : mutations) {
            try {
                Commit<K, R> commit = plan(mutation);
                if (commit != null) {
                    commits.add(commit);
                }
            } catch (MapperException e) {
                mutation.fail(e);
            }
        }
        if (indexes.isEmpty()) {
            commit(commits);
            return;
        }
        List<EntryChange> changes = commits.stream().map(Commit::entries).toList();
        indexWriter.prepare(changes, call);
        commits.removeIf(commit -> !isPrepared(commit));
        commit(commits);
        indexWriter.cleanUp(changes, call);
    }

    private void read(List<Mutation<K, R>> mutations) {
        List<Mutation<K, R>> unread = new ArrayList<>();
        List<byte[]> keys = new ArrayList<>();
        for (Mutation<K, R> mutation : mutations) {
            if (mutation.knowledge == Knowledge.MISSING
                    || (mutation.knowledge == Knowledge.NOT_NEEDED && !indexes.isEmpty())) {
                unread.add(mutation);
                keys.add(mutation.key().bytes());
            }
        }
        List<@Nullable Item> items = store.getAll(keys, call);
        for (int i = 0; i < unread.size(); i++) {
            unread.get(i).base = items.get(i);
            unread.get(i).knowledge = Knowledge.READ;
        }
    }

    /** Decides a mutation's write and checks it, or returns null if this attempt needs none. */
    private @Nullable Commit<K, R> plan(Mutation<K, R> mutation) {
        StoredRow<K, R> stored = rows.found(mutation.key(), mutation.base);
        Draft draft = mutation.draft(stored);
        boolean mayFence = mutation.obstructions >= PATIENCE;
        EntryChange entries = new EntryChange(mutation.key(), mutation.base, mayFence);
        Write write;
        if (draft instanceof Draft.Put put) {
            indexWriter.plan(entries, indexes, stored, mutation.key(), put.row(), put.backfill());
            byte[] row = enveloped(put, stored, entries.entryIds());
            write = put.lifetime().applyTo(rows.toPut(mutation.key(), row, mutation.base));
        } else if (mutation.knowledge == Knowledge.GUESSED) {
            mutation.lose();
            return null;
        } else if (draft instanceof Draft.Keep || (mutation.knowledge == Knowledge.READ && mutation.base == null)) {
            mutation.succeed(null, false);
            return null;
        } else {
            indexWriter.plan(entries, indexes, stored, mutation.key(), null, false);
            write = Write.delete(mutation.key().bytes());
        }
        Commit<K, R> commit = new Commit<>(mutation, write, entries);
        store.check(commit.conditional(), call, mutation.key().subject());
        return commit;
    }

    private byte[] enveloped(Draft.Put put, @Nullable StoredRow<K, R> stored, Map<String, Long> entryIds) {
        Envelope old = stored == null ? Envelope.EMPTY : stored.envelopeIfReadable();
        Long stamp = null;
        if (!indexes.isEmpty() || old.stamp() != null) {
            stamp = put.backfill() ? Envelope.fenceStamp() : Envelope.random();
        }
        return stamp == null && put.version() == null
                ? put.row()
                : new Envelope(put.version(), stamp, entryIds).around(put.row());
    }

    private boolean isPrepared(Commit<K, R> commit) {
        Mutation<K, R> mutation = commit.mutation();
        MapperException refusal = commit.entries().refusal();
        if (refusal != null) {
            mutation.fail(refusal);
        } else if (!commit.entries().isOpen()) {
            mutation.obstructions++;
            mutation.lose();
        }
        return commit.entries().isOpen();
    }

    private void commit(List<Commit<K, R>> commits) {
        // The user's function may have run for so long that an index was started meanwhile.
        if (!commits.isEmpty() && !catalog.forWriting(call).equals(indexes)) {
            commits.forEach(Commit::lose);
            return;
        }
        List<Write> writes = new ArrayList<>(commits.size());
        commits.forEach(commit -> writes.add(commit.conditional()));
        List<WriteResult> results = store.writeAll(writes, call);
        for (int i = 0; i < commits.size(); i++) {
            Commit<K, R> commit = commits.get(i);
            Mutation<K, R> mutation = commit.mutation();
            WriteResult result = results.get(i);
            MapperException failure = result.failure();
            if (failure != null) {
                mutation.fail(call.explain(failure, mutation.key().subject()));
            } else if (result.applied() || mutation.knowledge == Knowledge.NOT_NEEDED) {
                commit.entries().committed();
                mutation.succeed(commit.write(), result.applied());
            } else {
                commit.lose();
            }
        }
    }

    private record Commit<K, R>(Mutation<K, R> mutation, Write write, EntryChange entries) {
        void lose() {
            entries.lost();
            mutation.lose();
        }

        Write conditional() {
            // Preparing the indexes may have put a placeholder in place of an absent row.
            Item base = entries.base();
            if (mutation.knowledge == Knowledge.NOT_NEEDED) {
                return write;
            }
            return base == null ? write.ifAbsent() : write.ifUnchanged(base);
        }
    }
}
