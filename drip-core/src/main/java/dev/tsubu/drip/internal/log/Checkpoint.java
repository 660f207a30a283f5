package dev.tsubu.drip.internal.log;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32C;

/**
 * A saved {@link Index}, which spares an open the reading of the log up to some point. It is never needed: one that is
 * missing, damaged or out of date is ignored, so it is not synced either.
 *
 * @param index the index
 * @param offset where it ends in its last segment
 */
record Checkpoint(Index index, int offset) {
    static final String FILE = "drip.checkpoint";

    private static final int VERSION = 1;
    private static final int CHUNK_BYTES = 64 << 10;
    /** A covered segment is its id, in two ints, and its end. */
    private static final int SEGMENT_INTS = 3;

    /** Saves an index whose entries the manifest lists as durable. */
    static void save(Disk disk, Index index) {
        IntList coverage = new IntList();
        for (Segment segment : index.segments()) {
            coverage.addLong(segment.id());
            coverage.add(segment.end());
        }
        List<IntList> parts = new ArrayList<>(List.of(IntList.of(VERSION), coverage));
        index.save(parts);
        try (Disk.File file = disk.create(FILE)) {
            new Chunks(file).write(parts);
        } catch (IOException e) {
            // Most likely the disk is full, and the log has more need of the space.
            Leftovers.eraseIfPossible(disk, FILE);
            index.markUnsaved();
        }
    }

    /** Returns the checkpoint of a log with these segments, or an empty one if there is none that fits. */
    static Checkpoint load(Disk disk, List<Segment> segments) {
        Checkpoint none = new Checkpoint(new Index(), 0);
        List<IntList> parts;
        try {
            if (!disk.list().contains(FILE)) {
                return none;
            }
            try (Disk.File file = disk.open(FILE)) {
                parts = new Chunks(file).read();
            }
        } catch (IOException e) {
            return none;
        }
        if (parts.size() < 2 || parts.get(0).get(0) != VERSION || !isStartOf(parts.get(1), segments)) {
            return none;
        }
        IntList coverage = parts.get(1);
        Index index = new Index(segments.subList(0, coverage.size() / SEGMENT_INTS), parts.listIterator(2));
        return holdsNewestEntry(index) ? new Checkpoint(index, coverage.get(coverage.size() - 1)) : none;
    }

    private static boolean isStartOf(IntList coverage, List<Segment> segments) {
        int count = coverage.size() / SEGMENT_INTS;
        boolean fits = count > 0 && count <= segments.size();
        for (int i = 0; fits && i < count; i++) {
            Segment segment = segments.get(i);
            int end = coverage.get(i * SEGMENT_INTS + 2);
            fits = coverage.getLong(i * SEGMENT_INTS) == segment.id()
                    && (i == count - 1 ? end <= segment.end() : end == segment.end());
        }
        return fits;
    }

    /** Catches the checkpoint of a copy of the directory that has since gone its own way. */
    private static boolean holdsNewestEntry(Index index) {
        int newest = index.size() - 1;
        LogRecord record = newest < 0 ? null : index.segmentOf(newest).find(index.offset(newest));
        return record != null && record.key() == index.key(newest);
    }

    /** The file: the number of lists, each list's size and ints, and a checksum, all little-endian. */
    private static final class Chunks {
        private final Disk.File file;
        private final byte[] bytes = new byte[CHUNK_BYTES];
        private final IntBuffer ints =
                ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer();
        private final CRC32C crc = new CRC32C();
        private long position;

        Chunks(Disk.File file) {
            this.file = file;
        }

        void write(List<IntList> parts) throws IOException {
            writeInts(IntList.of(parts.size()));
            for (IntList part : parts) {
                writeInts(IntList.of(part.size()));
                writeInts(part);
            }
            writeInts(IntList.of((int) crc.getValue()));
        }

        List<IntList> read() throws IOException {
            List<IntList> parts = new ArrayList<>();
            int count = readInts(1).get(0);
            for (int i = 0; i < Math.min(count, Byte.MAX_VALUE); i++) {
                parts.add(readInts(readInts(1).get(0)));
            }
            int expected = (int) crc.getValue();
            return readInts(1).get(0) == expected ? parts : List.of();
        }

        private void writeInts(IntList list) throws IOException {
            for (int from = 0; from < list.size(); from += ints.capacity()) {
                int length = limit(list.size() - from);
                list.copyTo(from, ints);
                file.write(position, bytes, length);
                passed(length);
            }
        }

        private IntList readInts(int count) throws IOException {
            if (count < 0 || count > (file.size() - position) / Integer.BYTES) {
                throw new EOFException();
            }
            IntList list = new IntList();
            while (list.size() < count) {
                int length = limit(count - list.size());
                file.read(position, bytes, length);
                list.addAll(ints);
                passed(length);
            }
            return list;
        }

        /** Readies the buffer for as many of these ints as fit, and returns their size in bytes. */
        private int limit(int count) {
            return ints.clear().limit(Math.min(count, ints.capacity())).limit() * Integer.BYTES;
        }

        private void passed(int length) {
            crc.update(bytes, 0, length);
            position += length;
        }
    }
}
