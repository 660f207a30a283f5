package dev.tsubu.drip;

import dev.tsubu.drip.internal.spi.Append;
import dev.tsubu.drip.internal.spi.Backend;
import dev.tsubu.drip.internal.spi.Bounds;
import java.time.Duration;
import java.util.List;

/** Copies a stream, with its keys and its bounds, into an unused one. */
final class Backup {
    private Backup() {}

    static long copy(Backend source, Duration sourceTimeout, Backend target, Duration targetTimeout) {
        if (target.bounds(targetTimeout).lastKey() != 0) {
            throw new IllegalArgumentException("Cannot back up into a Drip that has been written to");
        }
        Bounds bounds = source.bounds(sourceTimeout);
        KeptPages pages = new KeptPages(source, null, sourceTimeout);
        long copied = 0;
        List<Entry> page = pages.next(bounds.horizon(), bounds.lastKey());
        while (!page.isEmpty()) {
            List<Append> appends = page.stream()
                    .map(entry -> Append.at(entry.key(), new NewEntry(entry.value(), entry.tags(), List.of())))
                    .toList();
            for (WriteOutcome outcome : BulkWrite.run(target, appends, targetTimeout)) {
                DripException failure = outcome.failure();
                if (failure != null) {
                    throw new DripException(
                            "The backup is incomplete: its target failed or has another writer", failure);
                }
            }
            copied += page.size();
            page = pages.next(bounds.horizon(), bounds.lastKey());
        }
        // A compaction before the first page goes unnoticed by the reads, and the copy would lack its horizon.
        long horizon = source.bounds(sourceTimeout).horizon();
        if (horizon != bounds.horizon()) {
            throw new DripCompactedException(0, horizon);
        }
        target.raise(bounds, targetTimeout);
        return copied;
    }
}
