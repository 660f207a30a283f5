package dev.tsubu.drip.internal.log;

import dev.tsubu.drip.DripException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Lets concurrent writers share a sync. The writer at the head of the queue commits for those behind it, while new ones
 * queue up for the next group. Waiting ignores interrupts, so that every writer learns its outcome.
 */
final class GroupCommit {
    private static final int GROUP_BYTES = 8 << 20;

    private final Function<List<Batch.Part>, List<long[]>> commit;
    private final Function<Throwable, DripException> explain;
    private final Deque<Writer> queue = new ArrayDeque<>();

    /**
     * Creates a queue.
     *
     * @param commit writes several callers' batches, and returns the keys of each
     * @param explain gives the exception for the others when a commit fails unexpectedly
     */
    GroupCommit(Function<List<Batch.Part>, List<long[]>> commit, Function<Throwable, DripException> explain) {
        this.commit = commit;
        this.explain = explain;
    }

    long[] append(Batch.Part batch, long bytes) {
        Writer writer = new Writer(batch, bytes);
        boolean leads;
        synchronized (queue) {
            leads = queue.isEmpty();
            queue.add(writer);
        }
        if (!leads) {
            writer.await();
        }
        if (writer.keys == null && writer.failure == null) {
            lead();
        }
        if (writer.keys == null) {
            throw Objects.requireNonNull(writer.failure);
        }
        return writer.keys;
    }

    private void lead() {
        int size = groupSize();
        List<long[]> keys = null;
        DripException failure = null;
        try {
            keys = commit.apply(batches(size));
        } catch (DripException e) {
            failure = e;
        } catch (RuntimeException | Error e) {
            failure = explain.apply(e);
        } finally {
            finish(size, keys, failure);
        }
    }

    private int groupSize() {
        int size = 0;
        long bytes = 0;
        synchronized (queue) {
            for (Writer writer : queue) {
                bytes += writer.bytes;
                if (size > 0 && bytes > GROUP_BYTES) {
                    break;
                }
                size++;
            }
        }
        return size;
    }

    private List<Batch.Part> batches(int size) {
        synchronized (queue) {
            return queue.stream().limit(size).map(writer -> writer.batch).toList();
        }
    }

    private void finish(int size, @Nullable List<long[]> keys, @Nullable DripException failure) {
        Writer[] group = new Writer[size];
        Writer nextLeader;
        synchronized (queue) {
            for (int i = 0; i < size; i++) {
                group[i] = queue.remove();
            }
            nextLeader = queue.peek();
        }
        for (int i = 0; i < size; i++) {
            group[i].keys = keys == null ? null : keys.get(i);
            group[i].failure = failure;
            group[i].wake();
        }
        // Last, so that those who write again at once can join its group.
        if (nextLeader != null) {
            nextLeader.wake();
        }
    }

    private static final class Writer {
        final Batch.Part batch;
        final long bytes;
        long @Nullable [] keys;

        @Nullable
        DripException failure;

        private final Semaphore turn = new Semaphore(0);

        Writer(Batch.Part batch, long bytes) {
            this.batch = batch;
            this.bytes = bytes;
        }

        void await() {
            turn.acquireUninterruptibly();
        }

        void wake() {
            turn.release();
        }
    }
}
