package dev.tsubu.drip.internal.log;

import dev.tsubu.drip.internal.spi.Bounds;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Carries out all changes of a log, one at a time: first in the files, then in the view, and then tells watchers. When
 * a call finds the index damaged, it rebuilds it and goes on.
 */
final class Changes {
    private static final System.Logger LOG = System.getLogger("dev.tsubu.drip");

    private final Disk disk;
    private final Settings settings;
    private final LogWriter writer;
    private final View view;
    private final Watches watches;
    private final Lock writeLock = new ReentrantLock();
    private boolean closed;

    /** Work for the log's writer. If it meets {@link IndexDamage}, it is run again. */
    interface Step<T extends @Nullable Object> {
        T run() throws IOException;
    }

    Changes(Disk disk, Settings settings, LogWriter writer, View view, Watches watches) {
        this.disk = disk;
        this.settings = settings;
        this.writer = writer;
        this.view = view;
        this.watches = watches;
    }

    /** Throws if no write will ever succeed again. */
    void checkWritable() {
        view.checkOpen();
        writer.checkSound();
    }

    /** Does what {@link View#read} does, with an index that is rebuilt if need be. */
    <T extends @Nullable Object> T read(Function<Index, T> query) {
        try {
            return view.read(query);
        } catch (IndexDamage e) {
            repair();
            return view.read(query);
        }
    }

    /** Sorts some more tags, and lets others have their turn. */
    void sortSome(boolean liveOnly) {
        try {
            view.sortSome(liveOnly);
        } catch (IndexDamage e) {
            repair();
        }
        giveWay();
    }

    /** Appends the batches of several callers with one write, and returns the keys of each. */
    List<long[]> append(List<Batch.Part> group) {
        List<long[]> keys = new ArrayList<>(group.size());
        Batch written = exclusively("write to", () -> {
            keys.clear();
            Batch batch = new Batch(view.index(), view.bounds().lastKey());
            for (Batch.Part part : group) {
                keys.add(part.addTo(batch));
            }
            if (!batch.records().isEmpty()) {
                write(batch);
            }
            return batch;
        });
        watches.written(written);
        return keys;
    }

    void raise(Bounds least) {
        exclusively("write to", () -> {
            Bounds now = view.bounds();
            Bounds raised =
                    new Bounds(Math.max(now.lastKey(), least.lastKey()), Math.max(now.horizon(), least.horizon()));
            commit(writer.segments(), raised, index -> {});
            return raised;
        });
        watches.wakeAll();
    }

    /** Makes these the log's segments and bounds, and changes the index to match. For a {@link Step}. */
    void commit(List<Segment> layout, Bounds bounds, Consumer<Index> change) throws IOException {
        try {
            writer.replace(layout, bounds);
            show(bounds, change);
        } catch (IOException e) {
            if (writer.hasFailed()) {
                throw Failures.unknown(disk.path(), e);
            }
            throw e;
        }
    }

    /** Changes the index in a way that no read notices, even while the log is closing. */
    void tidy(Consumer<Index> change) {
        locked(() -> show(view.bounds(), change));
        giveWay();
    }

    /** Runs something while no write is under way, even if the log is closing or has failed. */
    void locked(Runnable work) {
        writeLock.lock();
        try {
            work.run();
        } finally {
            writeLock.unlock();
        }
    }

    /** Runs a step as the log's only writer. */
    <T extends @Nullable Object> T exclusively(Step<T> step) throws IOException {
        writeLock.lock();
        try {
            checkWritable();
            try {
                return step.run();
            } catch (IndexDamage e) {
                view.discard();
                repair();
                return step.run();
            }
        } finally {
            writeLock.unlock();
            if (writer.hasFailed()) {
                watches.wakeAll();
            }
        }
    }

    /** Rebuilds the index in the space of the present one, while all other calls wait. For a {@link Step}. */
    void rebuildIndex() {
        view.discard();
        Index index = Index.empty(disk, settings);
        try {
            index.catchUp(writer.segments(), writer.end(), () -> true);
        } catch (RuntimeException | Error e) {
            index.files().erase();
            throw e;
        }
        view.replace(index);
    }

    /** Closes the files, once the view is closed and no drop is under way. */
    void close() {
        locked(() -> {
            if (!closed) {
                closed = true;
                closeFiles();
            }
        });
    }

    private void closeFiles() {
        try (disk;
                writer) {
            if (!writer.hasFailed()) {
                writer.finish(view.bounds());
                if (writer.isListed() && view.isSound()) {
                    saveIndex();
                }
            }
        } catch (IOException e) {
            throw Failures.unknown(disk.path(), e);
        }
    }

    private void saveIndex() {
        try {
            writer.reserve().lendTo(writer.segments(), () -> IndexSummary.save(disk, view.index()));
        } catch (IOException ignored) {
            // The next open rebuilds the index.
        }
    }

    private void write(Batch batch) throws IOException {
        view.keepOnDisk();
        Tail tail = writer.prepare(batch);
        try {
            tail.append(batch.records(), batch.bytes());
            show(new Bounds(batch.lastKey(), view.bounds().horizon()), index -> {
                index.places().continueIn(tail.segment());
                batch.records().forEach(index::add);
            });
        } catch (IOException | RuntimeException | Error e) {
            writer.fail(e);
            throw Failures.unknown(disk.path(), e);
        }
    }

    /** Shows readers a change that the segments already have, so that a rebuilt index has it too. */
    private void show(Bounds bounds, Consumer<Index> change) {
        try {
            view.change(bounds, change);
        } catch (IndexDamage e) {
            repair();
        }
    }

    /** The locks are not fair: without a pause, a thread in a loop would take one again before a waiting one woke. */
    private static void giveWay() {
        LockSupport.parkNanos(1);
    }

    private void repair() {
        locked(() -> {
            // Another caller may have been first.
            if (!view.isSound()) {
                checkWritable();
                LOG.log(
                        System.Logger.Level.WARNING,
                        "The index of the Drip in " + disk.path() + " is damaged, and is being rebuilt from the log");
                rebuildIndex();
            }
        });
    }

    private <T> T exclusively(String action, Step<T> step) {
        try {
            return exclusively(step);
        } catch (IOException e) {
            throw Failures.unavailable(action, disk.path(), e);
        }
    }
}
