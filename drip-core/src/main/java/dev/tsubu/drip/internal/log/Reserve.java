package dev.tsubu.drip.internal.log;

import java.io.IOException;
import java.util.List;

/** A file of zeros that holds the space for one step of a compaction, so that a full disk can be compacted. */
final class Reserve {
    static final String FILE = "drip.reserve";

    /** The most that a manifest or a summary takes for each segment. */
    private static final int LISTED_BYTES = 24;

    private final Disk disk;
    private final Settings settings;

    /** The writing of a whole file, which can be tried again. */
    interface SmallWrite {
        void run() throws IOException;
    }

    Reserve(Disk disk, Settings settings) {
        this.disk = disk;
        this.settings = settings;
    }

    /** Makes the reserve fit a log of these segments and one more of this size. After a failure it has what it could get. */
    void fit(List<Segment> segments, int moreBytes) throws IOException {
        long logBytes = moreBytes
                + segments.stream()
                        .mapToLong(segment -> segment.mapping().size())
                        .sum();
        long wanted = Math.min(logBytes, settings.stepBytes()) + slack(segments);
        try (Disk.File file = disk.list().contains(FILE) ? disk.open(FILE) : disk.create(FILE)) {
            if (file.size() > wanted) {
                file.truncate(wanted);
            } else {
                Zeros.fill(file, file.size(), wanted, Zeros.LARGEST_WRITE);
            }
        }
    }

    void fitIfPossible(List<Segment> segments) {
        try {
            fit(segments, 0);
        } catch (IOException ignored) {
            // The log gets no new segment until the reserve is whole.
        }
    }

    void release() throws IOException {
        disk.erase(FILE);
    }

    /** Writes a small file that describes these segments, with a little of the reserve if it fails without. */
    void lendTo(List<Segment> segments, SmallWrite write) throws IOException {
        try {
            write.run();
        } catch (IOException e) {
            if (!disk.list().contains(FILE)) {
                throw e;
            }
            try (Disk.File file = disk.open(FILE)) {
                file.truncate(Math.max(0, file.size() - slack(segments)));
                write.run();
            } finally {
                fitIfPossible(segments);
            }
        }
    }

    /** Returns room for a manifest or an index's summary, and for the blocks that files fill only in part. */
    private long slack(List<Segment> segments) {
        return (segments.size() + 8L) * LISTED_BYTES + settings.minSegmentBytes() / 4;
    }
}
