package dev.tsubu.drip.internal.log;

import dev.tsubu.drip.Drip;
import dev.tsubu.drip.internal.spi.Bounds;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Changes a log's files: appends, starts segments and replaces the manifest. For one thread at a time, apart from
 * {@link #newSegment()} and {@link #checkSound()}.
 *
 * <p>An {@link IOException} leaves the log as it was, unless it also makes the writer {@linkplain #hasFailed() fail}.
 * That happens when the disk's state is no longer known, and is final: a sync that is tried again can report success
 * for pages that were lost.
 */
final class LogWriter implements Closeable {
    /** How far the key ceiling of {@code sync=os} runs ahead, in microseconds. */
    private static final long CEILING_LEAD = 10_000_000;

    private final Disk disk;
    private final Settings settings;
    private final Reserve reserve;
    private final SpareSegment spare;
    private final AtomicLong nextNumber;
    private Manifest manifest;
    private int format;
    private List<Segment> segments;
    private @Nullable Tail tail;
    private boolean lastSegmentSealed;
    private volatile @Nullable Throwable failure;

    LogWriter(Disk disk, Settings settings, Recovery recovered) {
        this.disk = disk;
        this.settings = settings;
        reserve = new Reserve(disk, settings);
        spare = new SpareSegment(disk, settings);
        nextNumber = new AtomicLong(recovered.nextNumber());
        manifest = recovered.manifest();
        format = manifest.format();
        segments = List.copyOf(recovered.segments());
    }

    List<Segment> segments() {
        return segments;
    }

    /** Returns the offset after the last record of the last segment. */
    int end() {
        return segments.isEmpty() ? 0 : segments.get(segments.size() - 1).end();
    }

    Reserve reserve() {
        return reserve;
    }

    /** Gives up all space that is held for later, so that a compaction of a full disk can use it. */
    void releaseSpace() throws IOException {
        spare.discard();
        reserve.release();
    }

    /** Holds as much space for later as the log now needs, as far as the disk allows. */
    void fitSpace() {
        if (!wantsSpare()) {
            spare.discard();
        }
        reserve.fitIfPossible(segments);
    }

    /** Returns the name and id of a segment that is yet to be written. */
    Manifest.Listed newSegment() {
        return new Manifest.Listed(
                nextNumber.getAndIncrement(), ThreadLocalRandom.current().nextLong(), 0);
    }

    boolean hasFailed() {
        return failure != null;
    }

    void checkSound() {
        Throwable cause = failure;
        if (cause != null) {
            throw Failures.needsReopening(disk.path(), cause);
        }
    }

    void fail(Throwable cause) {
        failure = cause;
    }

    /** Returns a tail with room for the records of a batch. */
    Tail prepare(Batch batch) throws IOException {
        int bytes = batch.bytes();
        long lastKey = batch.lastKey();
        if (batch.hasLinks()) {
            // The manifest must say so first, or release 0.1.0 would take the links for a part of the keys.
            format = Manifest.WITH_BUNDLES;
        }
        Tail current = tail;
        if (current == null || !hasRoom(current.segment(), bytes)) {
            return startTail(bytes, lastKey);
        }
        if (format != manifest.format()
                || (!settings.syncAlways() && lastKey > manifest.bounds().lastKey())) {
            commit(segments, ceilingFor(lastKey), true);
        }
        return current;
    }

    /** Returns whether the manifest lists every record as durable, as a saved index needs. */
    boolean isListed() {
        int last = segments.size() - 1;
        return last < 0
                || manifest.segments().get(last).end() == segments.get(last).end();
    }

    /** Makes sure that the present segments get no more records. */
    void seal() throws IOException {
        lastSegmentSealed = true;
        closeTail();
    }

    /** Makes these the log's segments, and raises its bounds. The last segment must stay last, or be sealed. */
    void replace(List<Segment> layout, Bounds bounds) throws IOException {
        long lastKey = Math.max(bounds.lastKey(), manifest.bounds().lastKey());
        commit(layout, new Bounds(lastKey, bounds.horizon()), tail != null);
    }

    /** Makes everything durable and marks the log as cleanly closed, with its true last key. */
    void finish(Bounds bounds) throws IOException {
        spare.discard();
        closeTail();
        if (manifest.growing() || !manifest.bounds().equals(bounds)) {
            try {
                commit(segments, bounds, false);
            } catch (IOException e) {
                // With no room for the mark, the records are still safe: the next open treats it as a crash.
                if (hasFailed()) {
                    throw e;
                }
            }
        }
    }

    @Override
    public void close() throws IOException {
        Tail last = tail;
        tail = null;
        segments = List.of();
        spare.discard();
        if (last != null) {
            last.close();
        }
    }

    private Tail startTail(int bytes, long lastKey) throws IOException {
        closeTail();
        List<Segment> layout = new ArrayList<>(segments);
        boolean resumes = !lastSegmentSealed && !layout.isEmpty() && hasRoom(layout.get(layout.size() - 1), bytes);
        Tail next;
        if (resumes) {
            next = Tail.resume(disk, layout.get(layout.size() - 1), settings.syncAlways());
            reserve.fitIfPossible(segments);
        } else {
            next = createTail(Math.max(bytes, nextSize()));
            layout.add(next.segment());
        }
        try {
            commit(layout, ceilingFor(lastKey), true);
        } catch (IOException e) {
            next.close();
            if (!resumes && !hasFailed()) {
                Leftovers.eraseIfPossible(disk, next.segment().fileName());
            }
            throw e;
        }
        lastSegmentSealed = false;
        tail = next;
        if (!resumes && wantsSpare()) {
            spare.prepare();
        }
        return next;
    }

    private Tail createTail(int size) throws IOException {
        try {
            reserve.fit(segments, size);
            return Tail.create(disk, newSegment(), size, settings.syncAlways(), spare);
        } catch (IOException e) {
            spare.discard();
            reserve.fitIfPossible(segments);
            throw e;
        }
    }

    private static boolean hasRoom(Segment segment, int bytes) {
        return bytes <= segment.mapping().size() - segment.end();
    }

    private boolean wantsSpare() {
        return !settings.syncAlways() && nextSize() == settings.maxSegmentBytes();
    }

    private int nextSize() {
        long logBytes = segments.stream().mapToLong(Segment::end).sum();
        return (int) Math.max(settings.minSegmentBytes(), Math.min(logBytes, settings.maxSegmentBytes()));
    }

    /** Under {@code sync=os} a crash can lose entries that were seen, and their keys must not be given out again. */
    private Bounds ceilingFor(long lastKey) {
        if (settings.syncAlways()) {
            return manifest.bounds();
        }
        long ceiling = Math.min(Math.max(lastKey, Batch.nowMicros()) + CEILING_LEAD, Drip.MAX_KEY);
        return new Bounds(ceiling, manifest.bounds().horizon());
    }

    private void commit(List<Segment> layout, Bounds bounds, boolean growing) throws IOException {
        syncTail();
        Manifest next = new Manifest(
                format,
                bounds,
                nextNumber.get(),
                growing,
                layout.stream().map(Segment::listed).toList());
        List<Segment> copy = List.copyOf(layout);
        reserve.lendTo(layout, () -> next.draft(disk));
        try {
            Manifest.adoptDraft(disk);
        } catch (IOException | RuntimeException | Error e) {
            fail(e);
            throw e;
        }
        manifest = next;
        segments = copy;
    }

    private void syncTail() throws IOException {
        try {
            if (tail != null) {
                tail.sync();
            }
        } catch (IOException e) {
            fail(e);
            throw e;
        }
    }

    private void closeTail() throws IOException {
        syncTail();
        Tail last = tail;
        tail = null;
        if (last != null) {
            last.close();
        }
    }
}
