package dev.tsubu.drip.internal.log;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * One step of a drop, which rewrites no more than the {@link Reserve} has room for.
 *
 * @param segments the log's segments when the step was planned
 * @param copied those that it rewrites
 * @param end the step drops the keys before this position
 */
record DropPlan(List<Segment> segments, Set<Segment> copied, int end) {
    /** Plans the step that drops the keys from a position on, as many as fit. */
    static DropPlan of(Index index, List<Segment> segments, Settings settings, long[] keys, int from) {
        Set<Segment> copied = new HashSet<>();
        long bytes = 0;
        int end = from;
        while (end < keys.length) {
            long ordinal = index.entries().ordinalOf(keys[end]);
            if (ordinal < 0) {
                end++;
                continue;
            }
            int position = index.places().segmentOf(ordinal);
            List<Segment> merged = segments.subList(firstMerged(segments, position, copied, settings), position + 1);
            bytes += merged.stream().mapToLong(Segment::end).sum();
            if (bytes > settings.stepBytes() && !copied.isEmpty()) {
                break;
            }
            copied.addAll(merged);
            long lastKey = index.entries().key(index.places().ordinalAfter(position) - 1);
            while (end < keys.length && keys[end] <= lastKey) {
                end++;
            }
        }
        return new DropPlan(segments, copied, end);
    }

    boolean copiesLastSegment() {
        return !copied.isEmpty() && copied.contains(segments.get(segments.size() - 1));
    }

    /** Small segments just before an affected one are merged into it, or frequent compactions would pile them up. */
    private static int firstMerged(List<Segment> segments, int affected, Set<Segment> copied, Settings settings) {
        int first = affected;
        long bytes = 0;
        while (first > 0 && !copied.contains(segments.get(first - 1))) {
            bytes += segments.get(first - 1).end();
            if (bytes > settings.mergeBytes()) {
                break;
            }
            first--;
        }
        return first;
    }
}
