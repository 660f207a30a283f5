package dev.tsubu.drip.internal.log;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;

/** The segment that is being appended to. */
final class Tail implements Closeable {
    private static final int PAGE_BYTES = 4096;

    private final Segment segment;
    private final Disk.File file;
    private final boolean syncAlways;
    private int syncedOffset;

    private Tail(Segment segment, Disk.File file, boolean syncAlways) {
        this.segment = segment;
        this.file = file;
        this.syncAlways = syncAlways;
        this.syncedOffset = segment.end();
    }

    /** Creates a segment, whose name is durable on return. */
    static Tail create(Disk disk, Manifest.Listed listed, int size, boolean syncAlways, SpareSegment spare)
            throws IOException {
        String name = Segment.fileName(listed.number());
        try {
            if (!spare.renameTo(name, size)) {
                try (Disk.File file = disk.create(name)) {
                    zero(file, 0, size, syncAlways);
                    if (syncAlways) {
                        file.sync();
                    }
                }
            }
            disk.sync();
            return new Tail(new Segment(disk, listed), disk.open(name), syncAlways);
        } catch (IOException e) {
            Leftovers.eraseIfPossible(disk, name);
            throw e;
        }
    }

    /** Goes on in a segment whose records are durable. */
    static Tail resume(Disk disk, Segment segment, boolean syncAlways) throws IOException {
        // Records past a tear would come back to life once new ones filled the gap, and a copied file may have holes.
        try (Disk.File file = disk.open(segment.fileName())) {
            zero(file, segment.end(), segment.mapping().size(), syncAlways);
            file.sync();
        }
        return new Tail(segment, disk.open(segment.fileName()), syncAlways);
    }

    Segment segment() {
        return segment;
    }

    /** Appends records that fit, and under {@code sync=always} makes them durable. */
    void append(List<LogRecord> records, int bytes) throws IOException {
        int start = segment.end();
        int offset = start;
        for (LogRecord record : records) {
            record.stamp(segment.id(), offset, syncedOffset);
            if (!syncAlways) {
                segment.mapping().put(offset, record.bytes());
            }
            offset += record.length();
        }
        segment.setEnd(offset);
        if (syncAlways) {
            ByteBuffer group = ByteBuffer.allocate(bytes);
            records.forEach(record -> group.put(record.bytes()));
            file.write(start, group.array(), bytes);
            sync();
        }
    }

    void sync() throws IOException {
        if (syncedOffset < segment.end()) {
            if (!syncAlways) {
                segment.mapping().flush();
            }
            file.sync();
            syncedOffset = segment.end();
        }
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private static void zero(Disk.File file, int from, int to, boolean syncAlways) throws IOException {
        // Larger writes give Linux larger units of cache: a mapping faults less often, but each sync writes a whole
        // one.
        Zeros.fill(file, from, to, syncAlways ? PAGE_BYTES : Zeros.LARGEST_WRITE);
    }
}
