package dev.tsubu.drip;

import dev.tsubu.drip.internal.spi.Backend;
import dev.tsubu.drip.internal.spi.Bounds;
import dev.tsubu.drip.internal.spi.Tags;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One run of compaction: walks the stream, asks the rule, and has the backend drop what it lets go. */
final class Compaction {
    /** About the most heap that {@link #pinnedTags} takes. */
    private static final int PINNED_BYTES = 4 << 20;

    private static final int SET_ENTRY_BYTES = 80;

    private final Backend backend;
    private final CompactionRule rule;
    private final Duration timeout;
    private final int dropLimit;
    /** Tags with a kept entry, whose newest entry the walk has yet to reach and must then keep. */
    private final Set<String> pinnedTags = new HashSet<>();

    private long pinnedBytes;
    /** Whether the set had no room for some tags, so that the backend must be asked about any that it lacks. */
    private boolean pinsOverflowed;

    private long[] doomed = new long[Backend.MAX_BATCH];
    private int doomedCount;
    private long horizon;
    private long dropped;
    private long kept;

    Compaction(Backend backend, CompactionRule rule, Duration timeout) {
        this.backend = backend;
        this.rule = rule;
        this.timeout = timeout;
        this.dropLimit = backend.dropLimit();
    }

    CompactionResult run(long before) {
        Bounds bounds = backend.bounds(timeout);
        horizon = bounds.horizon();
        KeptPages pages = new KeptPages(backend, null, Math.min(Math.max(before, 1) - 1, bounds.lastKey()), timeout);
        for (List<Entry> page = pages.next(horizon); !page.isEmpty(); page = pages.next(horizon)) {
            Map<String, Long> newestKeys = newestKeys(page);
            for (Entry entry : page) {
                judge(new Reached(entry, newestKeys));
            }
        }
        dropDoomed();
        return new CompactionResult(dropped, kept, horizon);
    }

    private Map<String, Long> newestKeys(List<Entry> page) {
        List<String> tags =
                page.stream().flatMap(entry -> entry.tags().stream()).distinct().toList();
        Map<String, Long> newest = new HashMap<>();
        for (List<String> batch : TagBatches.of(tags)) {
            long[] keys = backend.newestKeys(batch, timeout);
            for (int i = 0; i < keys.length; i++) {
                newest.put(batch.get(i), keys[i]);
            }
        }
        return newest;
    }

    private void judge(Reached reached) {
        boolean drop = rule.drops(reached);
        for (String tag : reached.entry().tags()) {
            if (!reached.isSuperseded(tag)
                    && (unpin(tag)
                            || (drop
                                    && pinsOverflowed
                                    && keepsOlder(tag, reached.entry().key())))) {
                drop = false;
            }
        }
        if (drop) {
            doom(reached.entry().key());
        } else {
            kept++;
            reached.entry().tags().stream().filter(reached::isSuperseded).forEach(this::pin);
        }
    }

    private void pin(String tag) {
        if (pinnedBytes >= PINNED_BYTES) {
            pinsOverflowed = true;
        } else if (pinnedTags.add(tag)) {
            pinnedBytes += SET_ENTRY_BYTES + Tags.weight(tag);
        }
    }

    private boolean unpin(String tag) {
        boolean wasPinned = pinnedTags.remove(tag);
        if (wasPinned) {
            pinnedBytes -= SET_ENTRY_BYTES + Tags.weight(tag);
        }
        return wasPinned;
    }

    /** Returns whether the tag has an entry before this key that is neither dropped nor about to be. */
    private boolean keepsOlder(String tag, long key) {
        KeptPages older = new KeptPages(backend, tag, key - 1, timeout);
        for (List<Entry> page = older.next(horizon); !page.isEmpty(); page = older.next(horizon)) {
            if (page.stream().anyMatch(entry -> Arrays.binarySearch(doomed, 0, doomedCount, entry.key()) < 0)) {
                return true;
            }
        }
        return false;
    }

    private void doom(long key) {
        if (doomedCount == doomed.length) {
            doomed = Arrays.copyOf(doomed, doomedCount * 2);
        }
        doomed[doomedCount++] = key;
        if (doomedCount == dropLimit) {
            dropDoomed();
        }
    }

    private void dropDoomed() {
        if (doomedCount > 0) {
            horizon = backend.drop(Arrays.copyOf(doomed, doomedCount), timeout.plus(Backend.DROP_TIME));
            dropped += doomedCount;
            doomedCount = 0;
        }
    }

    private record Reached(Entry entry, Map<String, Long> newestKeys) implements CompactionRule.Candidate {
        @Override
        public boolean isSuperseded(String tag) {
            if (!entry.tags().contains(tag)) {
                throw new IllegalArgumentException("Entry " + entry.key() + " does not have that tag");
            }
            return newestKeys.getOrDefault(tag, 0L) > entry.key();
        }
    }
}
