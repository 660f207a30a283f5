package dev.tsubu.drip.internal.log;

import dev.tsubu.drip.Drip;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Reads a directory's records in order, and tells a write that a crash cut short from damage. Changes nothing. */
final class LogScan {
    private static final int CHUNK_BYTES = 64 << 10;

    private final Disk disk;
    private final Manifest manifest;
    private final List<Segment> segments = new ArrayList<>();
    private int syncedOffset;
    private int tornBytes;

    /** Takes records. */
    interface Visitor {
        void visit(Segment segment, int offset, LogRecord record);
    }

    LogScan(Disk disk) throws IOException {
        this.disk = disk;
        List<String> files = disk.list();
        if (!files.contains(Manifest.FILE)) {
            throw Failures.damaged(disk.path(), Manifest.FILE, 0, "the file is missing");
        }
        manifest = Manifest.read(disk);
        Set<String> present = Set.copyOf(files);
        for (Manifest.Listed listed : manifest.segments()) {
            String name = Segment.fileName(listed.number());
            if (!present.contains(name)) {
                throw Failures.damaged(disk.path(), name, 0, "the file is missing");
            }
            Segment segment = new Segment(disk, listed);
            if (segment.mapping().size() < listed.end()) {
                throw segment.damaged(
                        segment.mapping().size(), "the file ends there, and held " + listed.end() + " bytes");
            }
            segments.add(segment);
        }
    }

    /** Returns whether the directory has any of a log's data. */
    static boolean findsLog(Disk disk) throws IOException {
        return disk.list().stream().anyMatch(name -> name.equals(Manifest.FILE) || Segment.numberOf(name) >= 0);
    }

    Manifest manifest() {
        return manifest;
    }

    List<Segment> segments() {
        return segments;
    }

    /** Returns how much of the last segment is proven durable, after {@link #run} on a growing log. */
    int syncedOffset() {
        return syncedOffset;
    }

    int tornBytes() {
        return tornBytes;
    }

    /** Visits the records from an offset of a segment on, and moves the last segment's end past the last of them. */
    void run(int firstSegment, int firstOffset, Consumer<Segment> entering, Visitor visitor) {
        for (int i = firstSegment; i < segments.size(); i++) {
            Segment segment = segments.get(i);
            entering.accept(segment);
            int offset = i == firstSegment ? firstOffset : 0;
            while (offset < segment.end()) {
                LogRecord record = segment.read(offset);
                visitor.visit(segment, offset, record);
                offset += record.length();
            }
        }
        if (manifest.growing()) {
            runTail(segments.get(segments.size() - 1), visitor);
        }
    }

    /**
     * Throws if there are entries that the manifest does not know and no crash explains, as when an older one was copied
     * over it. They would otherwise be erased as leftovers.
     *
     * @param newestKey the key of the last record that {@link #run} reached, or 0
     */
    void checkManifestIsCurrent(long newestKey) throws IOException {
        String why = "the entry there is newer than " + Manifest.FILE + "; were files of different times mixed?";
        if (!manifest.growing() && !segments.isEmpty()) {
            Segment last = segments.get(segments.size() - 1);
            if (last.findWhole(last.end()) != null) {
                throw last.damaged(last.end(), why);
            }
        }
        // A crash leaves a segment that is not yet listed with zeros, or with a compaction's copies of known entries.
        long lastKey = Math.max(newestKey, manifest.bounds().lastKey());
        for (String name : Leftovers.find(disk, segments)) {
            if (Segment.numberOf(name) >= manifest.nextNumber() && firstKey(name) > lastKey) {
                throw Failures.damaged(disk.path(), name, 0, why);
            }
        }
    }

    /** Returns the key that a file starts with, or 0. Without the segment's id there is no checking its checksum. */
    private long firstKey(String name) throws IOException {
        byte[] header = new byte[LogRecord.HEADER_BYTES];
        try (Disk.File file = disk.open(name)) {
            file.read(0, header, (int) Math.min(header.length, file.size()));
        }
        long key = new LogRecord(header).key();
        return key <= Drip.MAX_KEY ? key : 0;
    }

    private void runTail(Segment tail, Visitor visitor) {
        syncedOffset = tail.end();
        LogRecord record = tail.findWhole(tail.end());
        while (record != null) {
            visitor.visit(tail, tail.end(), record);
            tail.setEnd(tail.end() + record.length());
            syncedOffset = Math.max(syncedOffset, record.syncedOffset());
            record = record.hasNext() ? tail.read(tail.end()) : tail.findWhole(tail.end());
        }
        // Unsynced writes reach the disk in any order, so an intact record past the gap proves nothing by being there.
        int gap = tail.end();
        tornBytes = endOfData(tail.mapping(), gap) - gap;
        for (int offset = gap + 1; offset < gap + tornBytes; offset++) {
            LogRecord later = tail.find(offset);
            if (later != null && later.syncedOffset() > gap) {
                throw tail.damaged(firstBroken(tail, gap), "the record there fails its checksum, and had been synced");
            }
        }
    }

    /** Passes over the intact start of a bundle. */
    private static int firstBroken(Segment segment, int from) {
        int offset = from;
        for (LogRecord record = segment.find(offset); record != null; record = segment.find(offset)) {
            offset += record.length();
        }
        return offset;
    }

    /** Returns the offset after the last byte that is not zero, and at least {@code from}. */
    static int endOfData(Disk.Mapping file, int from) {
        byte[] zeros = new byte[CHUNK_BYTES];
        byte[] chunk = new byte[CHUNK_BYTES];
        int end = file.size();
        while (end > from) {
            int length = Math.min(CHUNK_BYTES, end - from);
            end -= length;
            file.get(end, chunk, length);
            if (!Arrays.equals(chunk, 0, length, zeros, 0, length)) {
                while (chunk[length - 1] == 0) {
                    length--;
                }
                return end + length;
            }
        }
        return end;
    }
}
