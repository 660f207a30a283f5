package dev.tsubu.drip.internal.log;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.stream.LongStream;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * The file that vouches for an {@link Index}'s files as a close left them, which spares the next open the reading of the
 * log. Unless it is intact, and fits both those files and the log, the index is rebuilt; so it is not synced.
 */
final class IndexSummary {
    static final String FILE = "drip.index";

    private static final long VERSION = 1;
    private static final int MAX_BYTES = 8 << 20;

    private IndexSummary() {}

    /** Saves an index whose entries the manifest lists as durable. */
    static void save(Disk disk, Index index) throws IOException {
        if (!index.files().isOnDisk()) {
            return;
        }
        LongStream.Builder fields = LongStream.builder().add(VERSION).add(index.files().id);
        index.save(fields);
        index.places().save(fields);
        index.files().save(fields);
        long[] values = fields.build().toArray();
        ByteBuffer out = ByteBuffer.allocate((values.length + 1) * Long.BYTES);
        Arrays.stream(values).forEach(out::putLong);
        byte[] bytes = out.putLong(checksum(out.array())).array();
        // Left alone if it is still true, since a full disk may have no room for another.
        if (!Arrays.equals(bytes, read(disk))) {
            try (Disk.File file = disk.create(FILE)) {
                file.write(0, bytes, bytes.length);
            }
        }
    }

    /** Returns the saved index of a log with these segments, or null if there is none that can be trusted. */
    static @Nullable Index load(Disk disk, Settings settings, List<Segment> segments) {
        try {
            byte[] bytes = read(disk);
            ByteBuffer in = ByteBuffer.wrap(bytes);
            if (bytes.length < 2 * Long.BYTES
                    || in.getLong(bytes.length - Long.BYTES) != checksum(bytes)
                    || in.getLong() != VERSION) {
                return null;
            }
            LongSupplier saved = in::getLong;
            Index index = new Index(new IndexFiles(disk, settings, in.getLong()), saved);
            return index.places().load(saved, segments) && index.files().load(saved) && holdsNewestEntry(index)
                    ? index
                    : null;
        } catch (IOException | InternalError e) {
            return null; // The error is a page that the disk cannot read.
        }
    }

    /** Catches the index of a copy of the directory that has since gone its own way. */
    private static boolean holdsNewestEntry(Index index) {
        long key = index.select(null).newestKey();
        return key == 0 || index.places().isInPlace(index.entries().ordinalOf(key));
    }

    private static byte[] read(Disk disk) throws IOException {
        if (!disk.list().contains(FILE)) {
            return new byte[0];
        }
        try (Disk.File file = disk.open(FILE)) {
            byte[] bytes = new byte[(int) Math.min(file.size(), MAX_BYTES)];
            file.read(0, bytes, bytes.length);
            return bytes;
        }
    }

    private static long checksum(byte[] file) {
        CRC32C crc = new CRC32C();
        crc.update(file, 0, file.length - Long.BYTES);
        return crc.getValue();
    }
}
