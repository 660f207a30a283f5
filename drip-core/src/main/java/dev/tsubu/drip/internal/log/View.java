package dev.tsubu.drip.internal.log;

import dev.tsubu.drip.DripClosedException;
import dev.tsubu.drip.TagRange;
import dev.tsubu.drip.internal.spi.Bounds;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What readers see of a log: the index and the bounds. Thread-safe.
 *
 * <p>Records are read under the same lock, so once an index has been replaced nobody touches its segments.
 */
final class View {
    /** How many tags are sorted at a time, so that the first walk over many does not stall everyone else. */
    private static final int SORT_SLICE = 4096;

    private final String path;
    private final ReadWriteLock lock = new ReentrantReadWriteLock();
    private volatile Index index;
    private volatile Bounds bounds;
    private volatile boolean closed;
    private volatile @Nullable Throwable failure;

    View(String path, Index index, Bounds bounds) {
        this.path = path;
        this.index = index;
        this.bounds = bounds;
    }

    /** Returns the index to the log's writer, who needs no lock to look up keys and tags. */
    Index index() {
        return index;
    }

    Bounds bounds() {
        return bounds;
    }

    void checkOpen() {
        if (closed) {
            throw new DripClosedException("The Drip in " + path + " is closed", null);
        }
        Throwable cause = failure;
        if (cause != null) {
            throw Failures.needsReopening(path, cause);
        }
    }

    <T extends @Nullable Object> T read(Function<Index, T> query) {
        lock.readLock().lock();
        try {
            checkOpen();
            return query.apply(index);
        } finally {
            lock.readLock().unlock();
        }
    }

    /** Returns the first tags of a range, each made into a result with the index and its newest entry's ordinal. */
    <T> List<T> walkTags(boolean liveOnly, TagRange range, int limit, TagReader<T> reader) {
        List<T> found = new ArrayList<>();
        while (!read(current -> {
            if (current.isSorted(liveOnly)) {
                current.walkTags(liveOnly, range, limit, (tag, newest) -> found.add(reader.read(current, tag, newest)));
            }
            return current.isSorted(liveOnly);
        })) {
            change(() -> index.sortSome(liveOnly, SORT_SLICE));
            // The lock is not fair: without a pause this thread would take it again before a waiting one woke.
            LockSupport.parkNanos(1);
        }
        return Collections.unmodifiableList(found);
    }

    /** Shows records that were appended from an offset on. */
    void publish(Segment segment, int start, Batch batch) {
        change(() -> {
            index.continueIn(segment);
            int offset = start;
            for (LogRecord record : batch.records()) {
                index.add(record, offset);
                offset += record.length();
            }
            bounds = new Bounds(batch.lastKey(), bounds.horizon());
        });
    }

    void replace(Index newIndex, Bounds newBounds) {
        change(() -> {
            index = newIndex;
            bounds = newBounds;
        });
    }

    /** Saves the index, if more than this much work would be lost without. For the log's writer. */
    void checkpoint(Disk disk, long worthwhile) {
        lock.readLock().lock();
        try {
            if (failure == null && index.unsavedWork() > worthwhile) {
                Checkpoint.save(disk, index);
            }
        } finally {
            lock.readLock().unlock();
        }
    }

    /** Refuses all later reads, and waits for those under way. */
    void close() {
        change(() -> closed = true);
    }

    private void change(Runnable change) {
        lock.writeLock().lock();
        try {
            change.run();
        } catch (RuntimeException | Error e) {
            // Out of memory, say: a half-changed index would give wrong answers.
            failure = e;
            throw e;
        } finally {
            lock.writeLock().unlock();
        }
    }

    /** Makes the result for one tag of a walk. */
    interface TagReader<T> {
        T read(Index index, String tag, int newestOrdinal);
    }
}
