package dev.tsubu.drip.internal.log;

import dev.tsubu.drip.internal.spi.Backend;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.LongPredicate;

/**
 * Carries out {@link Backend#drop}, one at a time, in steps of about one segment. Others wait only while a step is
 * swapped in. On a full disk writers wait for the whole step, so that they cannot take the space of the reserve.
 */
final class Drops {
    /** How many records have their tags removed at a time, so that others get their turn. */
    private static final int SLICE = 1024;

    private final Disk disk;
    private final Settings settings;
    private final LogWriter writer;
    private final View view;
    private final Changes changes;
    private final Watches watches;
    /** Held for a whole drop, and taken before the writer's lock. */
    private final Lock lock = new ReentrantLock();

    Drops(Disk disk, Settings settings, LogWriter writer, View view, Changes changes, Watches watches) {
        this.disk = disk;
        this.settings = settings;
        this.writer = writer;
        this.view = view;
        this.changes = changes;
        this.watches = watches;
    }

    long drop(long[] keys) {
        lock.lock();
        try {
            for (int from = 0; from < keys.length; ) {
                from = stepEvenIfFull(keys, from);
            }
            new IndexRenewal(disk, settings, writer, view, changes).runIfWorthwhile();
            return view.bounds().horizon();
        } catch (IOException e) {
            throw Failures.unavailable("compact", disk.path(), e);
        } finally {
            lock.unlock();
        }
    }

    /** Runs something while no drop is under way. */
    void between(Runnable work) {
        lock.lock();
        try {
            work.run();
        } finally {
            lock.unlock();
        }
    }

    private int stepEvenIfFull(long[] keys, int from) throws IOException {
        try {
            return step(keys, from);
        } catch (IOException e) {
            // Java has no exception of its own for a full disk. Any other fault will show again.
            return changes.exclusively(() -> {
                writer.releaseSpace();
                return step(keys, from);
            });
        } finally {
            watches.wakeAll();
        }
    }

    /** Drops some keys from a position on, and returns the position of the first that is left. */
    private int step(long[] keys, int from) throws IOException {
        DropPlan plan = changes.exclusively(() -> plan(keys, from));
        LongPredicate isDropped = key -> Arrays.binarySearch(keys, from, plan.end(), key) >= 0;
        List<Place> tagEnds = new ArrayList<>();
        try {
            Rewrite rewrite = new Rewrite(disk, settings.maxSegmentBytes(), writer::newSegment);
            rewrite.run(plan, (segment, offset, record) -> {
                changes.checkWritable();
                boolean dropped = isDropped.test(record.key());
                if (dropped && changes.read(index -> index.endsATag(record, isDropped))) {
                    tagEnds.add(new Place(segment, offset));
                }
                return !dropped;
            });
            changes.exclusively(() -> install(plan, rewrite.layout(), keys[plan.end() - 1], isDropped));
            removeEndedTags(tagEnds);
            return plan.end();
        } finally {
            changes.locked(this::sweep);
        }
    }

    private DropPlan plan(long[] keys, int from) throws IOException {
        DropPlan plan = DropPlan.of(view.index(), writer.segments(), settings, keys, from);
        if (plan.copiesLastSegment()) {
            writer.seal();
        }
        return plan;
    }

    private List<Segment> install(DropPlan plan, List<Segment> rewritten, long greatestKey, LongPredicate isDropped)
            throws IOException {
        List<Segment> layout = new ArrayList<>(rewritten);
        layout.addAll(writer.segments()
                .subList(plan.segments().size(), writer.segments().size()));
        changes.commit(layout, view.bounds().afterDropping(greatestKey), index -> index.drop(layout, isDropped));
        return layout;
    }

    private void removeEndedTags(List<Place> tagEnds) {
        for (int from = 0; from < tagEnds.size(); from += SLICE) {
            List<Place> slice = tagEnds.subList(from, Math.min(from + SLICE, tagEnds.size()));
            changes.tidy(index ->
                    slice.forEach(place -> index.removeEndedTags(place.segment().read(place.offset()))));
        }
    }

    /** Erases the replaced segments, or those of a step that failed. Under the lock, no new tail is in the making. */
    private void sweep() {
        // After a failure nobody knows which manifest is durable.
        if (!writer.hasFailed()) {
            try {
                for (String name : Leftovers.find(disk, writer.segments())) {
                    disk.erase(name);
                }
                disk.sync();
            } catch (IOException e) {
                throw Failures.notErased(disk.path(), e);
            }
            writer.fitSpace();
        }
    }

    private record Place(Segment segment, int offset) {}
}
