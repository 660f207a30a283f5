package dev.tsubu.drip.internal.log;

import dev.tsubu.drip.DripClosedException;
import dev.tsubu.drip.internal.spi.Bounds;
import java.io.IOException;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What readers see of a log: the index and the bounds. Thread-safe.
 *
 * <p>Records are read under the same lock, so once a change has left a file out of the index nobody touches it, and it
 * can be unmapped. Once any call has met {@link IndexDamage}, all throw it until the index is replaced.
 */
final class View {
    private final String path;
    private final ReadWriteLock lock = new ReentrantReadWriteLock();
    private volatile Index index;
    private volatile Bounds bounds;
    private volatile boolean closed;
    private volatile @Nullable Throwable failure;
    private volatile boolean damaged;

    View(String path, Index index, Bounds bounds) {
        this.path = path;
        this.index = index;
        this.bounds = bounds;
    }

    /** Returns the index to the log's writer, who needs no lock to look up keys and tags. */
    Index index() {
        if (damaged) {
            throw new IndexDamage(path);
        }
        return index;
    }

    Bounds bounds() {
        return bounds;
    }

    /** Returns whether the index is neither damaged nor half changed. */
    boolean isSound() {
        return failure == null && !damaged;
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
            return query.apply(index());
        } catch (IndexDamage e) {
            damaged = true;
            throw e;
        } finally {
            lock.readLock().unlock();
        }
    }

    /** Sorts some more tags. Any thread may, since the writer's look-ups do not use the order. */
    void sortSome(boolean liveOnly) {
        lock.writeLock().lock();
        try {
            checkOpen();
            change(bounds, current -> current.sortSome(liveOnly));
        } finally {
            lock.writeLock().unlock();
        }
    }

    /** Changes the bounds and the index in one step. For the log's writer. */
    void change(Bounds newBounds, Consumer<Index> change) {
        lock.writeLock().lock();
        try {
            bounds = newBounds;
            change.accept(index());
        } catch (IndexDamage e) {
            damaged = true;
            throw e;
        } catch (RuntimeException | Error e) {
            // Out of memory, say: a half-changed index would give wrong answers.
            failure = e;
            throw e;
        } finally {
            lock.writeLock().unlock();
        }
    }

    /** Throws unless all of the index is in its files, or can be put there now. For the log's writer. */
    void keepOnDisk() throws IOException {
        if (!index().files().isWritable()) {
            lock.writeLock().lock();
            try {
                index.files().makeWritable();
            } finally {
                lock.writeLock().unlock();
            }
        }
    }

    /** Erases the index. Until it is {@linkplain #replace replaced}, every call throws {@link IndexDamage}. */
    void discard() {
        lock.writeLock().lock();
        try {
            damaged = true;
        } finally {
            lock.writeLock().unlock();
        }
        index.files().erase();
    }

    /** Puts an index of the same entries in the place of the present one, which it erases. */
    void replace(Index newIndex) {
        Index old = index;
        lock.writeLock().lock();
        try {
            index = newIndex;
            damaged = false;
        } finally {
            lock.writeLock().unlock();
        }
        old.files().erase();
    }

    /** Refuses all later reads, and waits for those under way. */
    void close() {
        lock.writeLock().lock();
        try {
            closed = true;
        } finally {
            lock.writeLock().unlock();
        }
    }
}
