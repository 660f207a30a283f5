package dev.tsubu.drip.internal.log;

import dev.tsubu.drip.internal.spi.Bounds;
import java.io.IOException;
import java.util.List;

/**
 * What opening a directory finds. Opening takes no new space, so a full disk can still be read.
 *
 * @param manifest the manifest in force
 * @param segments its segments, whose records are all durable
 * @param index their index
 * @param nextNumber above the number of every segment that was ever seen
 */
record Recovery(Manifest manifest, List<Segment> segments, Index index, long nextNumber) {
    static Recovery run(Disk disk) throws IOException {
        if (!LogScan.findsLog(disk)) {
            Manifest.EMPTY.draft(disk);
            Manifest.adoptDraft(disk);
        }
        LogScan scan = new LogScan(disk);
        List<Segment> segments = scan.segments();
        Checkpoint checkpoint = Checkpoint.load(disk, segments);
        Index index = checkpoint.index();
        int firstSegment = Math.max(0, index.segments().size() - 1);
        scan.run(
                firstSegment,
                checkpoint.offset(),
                index::continueIn,
                (segment, offset, record) -> index.add(record, offset));
        scan.checkManifestIsCurrent(index.select(null).newestKey());
        // A killed process leaves changes that can be seen and are not yet durable.
        if (scan.manifest().growing()) {
            makeDurable(disk, segments.get(segments.size() - 1), scan.syncedOffset());
        }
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

    private static void makeDurable(Disk disk, Segment tail, int from) throws IOException {
        // Written again, because after a failed sync Linux keeps the pages in memory and counts them as clean.
        byte[] unproven = new byte[tail.end() - from];
        tail.mapping().get(from, unproven, unproven.length);
        try (Disk.File file = disk.open(tail.fileName())) {
            file.write(from, unproven, unproven.length);
            file.sync();
        }
    }
}
