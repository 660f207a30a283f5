package dev.tsubu.drip;

import dev.tsubu.drip.internal.spi.Append;
import dev.tsubu.drip.internal.spi.Backend;
import dev.tsubu.drip.internal.spi.Bounds;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * One run of compaction: walks the stream, asks the rule, and has the backend drop what it lets go.
 *
 * <p>An expired entry must not vanish unannounced, or a reader who has seen it would keep it for ever. So it gets a
 * tombstone first. The horizon is moved past every reader instead if the store is too full for tombstones, or if this
 * same run would drop them again, which comes to the same.
 */
final class Compaction {
    private static final int MAX_RAISES = 3;

    private final Backend backend;
    private final CompactionRule rule;
    private final Duration timeout;
    private final int dropLimit;
    private final Pins pins = new Pins();
    /** The last key when the run began. Later entries are walked only to reach this run's own tombstones. */
    private final long lastKeyAtStart;

    /** The last key as far as this run has moved it. */
    private long lastKnownKey;

    private boolean refusesWrites;
    private long[] doomed = new long[Backend.MAX_BATCH];
    private int doomedCount;
    private boolean doomedLackTombstones;
    /** For doomed entries of which it was learnt only while judging them that they have expired. */
    private final List<NewEntry> lateTombstones = new ArrayList<>();

    private long horizon;
    private long dropped;
    private long kept;

    Compaction(Backend backend, CompactionRule rule, Duration timeout) {
        this.backend = backend;
        this.rule = rule;
        this.timeout = timeout;
        dropLimit = backend.dropLimit();
        Bounds bounds = backend.bounds(timeout);
        lastKeyAtStart = bounds.lastKey();
        lastKnownKey = lastKeyAtStart;
        horizon = bounds.horizon();
    }

    /** Returns the key that an entry gets at this time, where the clock allows. */
    static long keyOf(Instant time) {
        return ChronoUnit.MICROS.between(Instant.EPOCH, time);
    }

    CompactionResult run(long before) {
        long last = Math.max(before, 1) - 1;
        boolean reachesTheFuture = last > Math.max(lastKeyAtStart, keyOf(Instant.now()));
        KeptPages pages = new KeptPages(backend, null, timeout);
        while (true) {
            List<Entry> page = pages.next(horizon, Math.min(last, lastKnownKey));
            if (page.isEmpty()) {
                dropDoomed();
                return new CompactionResult(dropped, kept, horizon);
            }
            Candidates candidates = new Candidates(backend, rule, page, timeout);
            boolean byHorizon = false;
            if (page.get(0).key() <= lastKeyAtStart && !candidates.tombstones().isEmpty()) {
                // Under a writer, a reader could slip past the horizon while it moves.
                byHorizon = reachesTheFuture && backend.bounds(timeout).lastKey() == lastKnownKey;
                writeTombstones(byHorizon ? candidates.tombstonesOfOwners() : candidates.tombstones(), candidates);
            }
            for (Entry entry : page) {
                judge(entry, candidates, byHorizon || refusesWrites);
            }
            writeLateTombstones();
        }
    }

    private void writeTombstones(List<NewEntry> tombstones, Candidates candidates) {
        if (!tombstones.isEmpty() && !refusesWrites) {
            candidates.written(tombstones, write(tombstones));
        }
    }

    private void writeLateTombstones() {
        if (!lateTombstones.isEmpty()) {
            write(lateTombstones);
            lateTombstones.clear();
            doomedLackTombstones |= refusesWrites;
        }
    }

    private List<WriteOutcome> write(List<NewEntry> tombstones) {
        List<WriteOutcome> outcomes =
                BulkWrite.run(backend, tombstones.stream().map(Append::now).toList(), timeout);
        for (WriteOutcome outcome : outcomes) {
            DripException failure = outcome.failure();
            if (failure instanceof DripUnavailableException) {
                refusesWrites = true;
            } else if (failure != null) {
                throw failure;
            }
            lastKnownKey = Math.max(lastKnownKey, outcome.key());
        }
        return outcomes;
    }

    private void judge(Entry entry, Candidates candidates, boolean byHorizon) {
        boolean drop = candidates.isDroppable(entry);
        // Asked after the rule, for the entry may have expired only just now.
        boolean lacksTombstone = drop && candidates.lacksTombstone(entry);
        drop &= !lacksTombstone || byHorizon;
        for (String tag : entry.tags()) {
            if (!candidates.isSuperseded(entry, tag)
                    && (pins.remove(tag) || (drop && pins.hasOverflowed() && keepsOlder(tag, entry.key())))) {
                drop = false;
            }
        }
        int counted = entry.key() <= lastKeyAtStart ? 1 : 0;
        if (drop) {
            dropped += counted;
            doomedLackTombstones |= lacksTombstone;
            if (!lacksTombstone && candidates.isMarkedExpired(entry)) {
                lateTombstones.add(Candidates.tombstoneOf(entry));
            }
            doom(entry.key());
        } else {
            kept += counted;
            entry.tags().stream()
                    .filter(tag -> candidates.isSuperseded(entry, tag))
                    .forEach(pins::add);
        }
    }

    /** Returns whether the tag has an entry before this key that is neither dropped nor about to be. */
    private boolean keepsOlder(String tag, long key) {
        KeptPages older = new KeptPages(backend, tag, timeout);
        for (List<Entry> page = older.next(horizon, key - 1); !page.isEmpty(); page = older.next(horizon, key - 1)) {
            if (page.stream().anyMatch(entry -> Arrays.binarySearch(doomed, 0, doomedCount, entry.key()) < 0)) {
                return true;
            }
        }
        return false;
    }

    private void doom(long key) {
        if (doomedCount == doomed.length) {
            doomed = Arrays.copyOf(doomed, Math.min(dropLimit, doomedCount * 2));
        }
        doomed[doomedCount++] = key;
        if (doomedCount == dropLimit) {
            dropDoomed();
        }
    }

    private void dropDoomed() {
        if (doomedCount == 0) {
            return;
        }
        writeLateTombstones();
        if (doomedLackTombstones) {
            // In case of a crash right after the drop.
            passAllReaders();
        }
        long[] keys = doomedCount == doomed.length ? doomed : Arrays.copyOf(doomed, doomedCount);
        horizon = backend.drop(keys, timeout.plus(Backend.DROP_TIME));
        doomedCount = 0;
        if (doomedLackTombstones) {
            // Again, for those who started afresh meanwhile, and still saw the entries.
            passAllReaders();
            doomedLackTombstones = false;
        }
    }

    private void passAllReaders() {
        long lastKey = backend.bounds(timeout).lastKey();
        // Repeated if a write came between, since a reader may have got past the new horizon with it.
        for (int raises = 0; raises < MAX_RAISES; raises++) {
            horizon = Math.min(lastKey + 1, Drip.MAX_KEY);
            backend.raise(new Bounds(horizon, horizon), timeout);
            lastKey = backend.bounds(timeout).lastKey();
            if (lastKey == horizon) {
                break;
            }
        }
        lastKnownKey = horizon;
    }
}
