package dev.tsubu.drip.internal.log;

import dev.tsubu.drip.internal.spi.Append;
import dev.tsubu.drip.internal.spi.Backend;
import dev.tsubu.drip.internal.spi.Bounds;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** Carries out all changes of a log, one at a time: first in the files, then in the view, and then tells watchers. */
final class Changes {
    /** A close saves the index if at least this fraction of it is new. */
    private static final int CLOSING_CHECKPOINT_DIVISOR = 128;

    private final Disk disk;
    private final Settings settings;
    private final LogWriter writer;
    private final View view;
    private final Watches watches;
    /** Held for a whole drop, and taken before {@link #writeLock}. */
    private final Lock dropLock = new ReentrantLock();

    private final Lock writeLock = new ReentrantLock();
    private boolean closed;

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

    /** Appends the batches of several callers with one write, and returns the keys of each. */
    List<long[]> append(List<List<Append>> group) {
        List<long[]> keys = new ArrayList<>(group.size());
        Batch written = exclusively("write to", () -> {
            Batch batch = new Batch(view.index(), view.bounds().lastKey());
            for (List<Append> appends : group) {
                keys.add(batch.addAll(appends));
            }
            if (!batch.records().isEmpty()) {
                write(batch);
            }
            return batch;
        });
        watches.written(written);
        return keys;
    }

    /** See {@link Backend#drop}. Writers wait only while the new index is made, and readers not at all. */
    long drop(long[] keys) {
        dropLock.lock();
        try {
            Plan plan = exclusively("compact", () -> plan(keys));
            try {
                Rewrite rewrite = new Rewrite(disk, settings.maxSegmentBytes(), writer::newSegment, keys);
                rewrite.run(plan.segments(), plan.affected(), this::checkWritable);
                return exclusively("compact", () -> install(plan, rewrite, keys[keys.length - 1]));
            } catch (IOException e) {
                throw Failures.unavailable("compact", disk.path(), e);
            } finally {
                sweep();
                watches.wakeAll();
            }
        } finally {
            dropLock.unlock();
        }
    }

    void raise(Bounds least) {
        exclusively("write to", () -> {
            Bounds now = view.bounds();
            Bounds raised =
                    new Bounds(Math.max(now.lastKey(), least.lastKey()), Math.max(now.horizon(), least.horizon()));
            commit(writer.segments(), view.index(), raised);
            return raised;
        });
        watches.wakeAll();
    }

    void close() {
        view.close();
        watches.wakeAll();
        dropLock.lock();
        writeLock.lock();
        try {
            if (!closed) {
                closed = true;
                closeFiles();
            }
        } catch (IOException e) {
            throw Failures.unknown(disk.path(), e);
        } finally {
            writeLock.unlock();
            dropLock.unlock();
        }
    }

    private void closeFiles() throws IOException {
        try (disk;
                writer) {
            if (!writer.hasFailed()) {
                writer.finish(view.bounds());
                checkpoint(view.index().size() / CLOSING_CHECKPOINT_DIVISOR);
            }
        } finally {
            // Lets the collector unmap the segments, even if the caller keeps the Drip.
            view.replace(new Index(), view.bounds());
        }
    }

    private void write(Batch batch) throws IOException {
        if (view.index().isFull()) {
            throw new IOException("its index is full; compact it");
        }
        Tail tail = writer.prepare(batch.bytes(), batch.lastKey());
        int start = tail.segment().end();
        try {
            if (start == 0) {
                // At intervals that grow with the index, so that saving costs an entry the same however many there are.
                checkpoint(Math.max(settings.checkpointEntries(), view.index().size() / 2));
            }
            tail.append(batch.records(), batch.bytes());
            view.publish(tail.segment(), start, batch);
        } catch (IOException | RuntimeException | Error e) {
            writer.fail(e);
            throw Failures.unknown(disk.path(), e);
        }
    }

    private void checkpoint(long worthwhile) {
        if (writer.isListed()) {
            view.checkpoint(disk, worthwhile);
        }
    }

    private Plan plan(long[] keys) throws IOException {
        Index index = view.index();
        BitSet ordinals = new BitSet();
        Set<Segment> affected = new HashSet<>();
        for (long key : keys) {
            int ordinal = index.ordinalOf(key);
            if (ordinal >= 0) {
                ordinals.set(ordinal);
                affected.add(index.segmentOf(ordinal));
            }
        }
        List<Segment> segments = writer.segments();
        if (!segments.isEmpty() && affected.contains(segments.get(segments.size() - 1))) {
            writer.seal();
        }
        // It is about to be out of date, and on a full disk its space may be what lets the compaction through.
        disk.erase(Checkpoint.FILE);
        index.markUnsaved();
        return new Plan(segments, affected, new Dropped(ordinals));
    }

    private long install(Plan plan, Rewrite rewrite, long greatestKey) throws IOException {
        List<Segment> layout = new ArrayList<>(rewrite.layout());
        layout.addAll(writer.segments()
                .subList(plan.segments().size(), writer.segments().size()));
        Index index = view.read(old -> new Index(old, plan.dropped(), layout, rewrite.offsets()));
        Bounds bounds = view.bounds().afterDropping(greatestKey);
        // It names dropped tags. One may have been saved since the plan, and the sync of the commit covers its removal.
        disk.erase(Checkpoint.FILE);
        commit(layout, index, bounds);
        checkpoint(settings.checkpointEntries());
        return bounds.horizon();
    }

    private void commit(List<Segment> layout, Index index, Bounds bounds) throws IOException {
        try {
            writer.replace(layout, bounds);
        } catch (IOException e) {
            if (writer.hasFailed()) {
                throw Failures.unknown(disk.path(), e);
            }
            throw e;
        }
        view.replace(index, bounds);
    }

    /** Erases the replaced segments, or those of a drop that failed. Under the lock, no new tail is in the making. */
    private void sweep() {
        writeLock.lock();
        try {
            // After a failure nobody knows which manifest is durable.
            if (!closed && !writer.hasFailed()) {
                for (String name : Leftovers.find(disk, writer.segments())) {
                    disk.erase(name);
                }
                disk.sync();
            }
        } catch (IOException e) {
            throw Failures.notErased(disk.path(), e);
        } finally {
            writeLock.unlock();
        }
    }

    private <T> T exclusively(String action, Step<T> step) {
        writeLock.lock();
        try {
            checkWritable();
            return step.run();
        } catch (IOException e) {
            throw Failures.unavailable(action, disk.path(), e);
        } finally {
            writeLock.unlock();
            if (writer.hasFailed()) {
                watches.wakeAll();
            }
        }
    }

    private interface Step<T> {
        T run() throws IOException;
    }

    private record Plan(List<Segment> segments, Set<Segment> affected, Dropped dropped) {}
}
