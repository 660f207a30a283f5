package dev.tsubu.drip.internal.log;

import dev.tsubu.drip.internal.spi.Bounds;
import java.io.IOException;
import java.util.List;

/**
 * What opening a directory finds. Opening needs no free space, so a full disk can still be read.
 *
 * @param manifest the manifest in force
 * @param segments its segments, whose records are all durable
 * @param index their index
 * @param nextNumber above the number of every segment that was ever seen
 */
record Recovery(Manifest manifest, List<Segment> segments, Index index, long nextNumber) {
    /** Where release 0.1.0 saved its index. It names tags, so it must not outlive a compaction. */
    static final String OLD_INDEX = "drip.checkpoint";

    private static final int CHUNK_BYTES = 256 << 10;

    static Recovery run(Disk disk, Settings settings) throws IOException {
        if (!LogScan.findsLog(disk)) {
            Manifest.EMPTY.draft(disk);
            Manifest.adoptDraft(disk);
        }
        LogScan scan = new LogScan(disk);
        List<Segment> segments = scan.segments();
        Index index = indexOf(disk, settings, scan);
        scan.checkManifestIsCurrent(index.select(null).newestKey());
        // A killed process leaves changes that can be seen and are not yet durable.
        if (scan.manifest().growing()) {
            makeDurable(disk, segments.get(segments.size() - 1), scan.syncedOffset());
        }
        Leftovers.eraseIfPossible(disk, OLD_INDEX);
        Leftovers.eraseIfPossible(disk, SpareSegment.FILE);
        disk.sync();
        long nextNumber = disk.list().stream()
                .mapToLong(name -> Segment.numberOf(name) + 1)
                .reduce(scan.manifest().nextNumber(), Math::max);
        Leftovers.find(disk, segments).forEach(name -> Leftovers.eraseIfPossible(disk, name));
        return new Recovery(scan.manifest(), segments, index, nextNumber);
    }

    Bounds bounds() {
        long newestKey = index.select(null).newestKey();
        return new Bounds(
                Math.max(manifest.bounds().lastKey(), newestKey),
                manifest.bounds().horizon());
    }

    private static Index indexOf(Disk disk, Settings settings, LogScan scan) throws IOException {
        Index saved = IndexSummary.load(disk, settings, scan.segments());
        if (saved == null) {
            IndexFiles.eraseAll(disk);
        } else {
            saved.files().eraseOthers();
        }
        Index index = saved == null ? Index.empty(disk, settings) : saved;
        Places places = index.places();
        scan.run(places.last(), places.end(), places::continueIn, (segment, offset, record) -> index.add(record));
        return index;
    }

    private static void makeDurable(Disk disk, Segment tail, int from) throws IOException {
        // Written again, because after a failed sync Linux keeps the pages in memory and counts them as clean.
        byte[] chunk = new byte[Math.min(CHUNK_BYTES, tail.end() - from)];
        try (Disk.File file = disk.open(tail.fileName())) {
            for (int offset = from; offset < tail.end(); offset += chunk.length) {
                int length = Math.min(chunk.length, tail.end() - offset);
                tail.mapping().get(offset, chunk, length);
                file.write(offset, chunk, length);
            }
            file.sync();
        }
    }
}
