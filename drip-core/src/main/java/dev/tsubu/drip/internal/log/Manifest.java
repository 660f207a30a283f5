package dev.tsubu.drip.internal.log;

import dev.tsubu.drip.DripUnavailableException;
import dev.tsubu.drip.internal.spi.Bounds;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32C;

/**
 * The file that says which segments make up the log. Replacing it is the one step that changes that set.
 *
 * @param format {@link #WITH_BUNDLES} if the log may hold a bundle of several records, else {@link #PLAIN}
 * @param bounds the horizon, and a key that no key given out so far exceeds unless a durable record has it
 * @param nextNumber the number of the next segment
 * @param growing whether the last segment may hold records past its listed end; false is the mark of a clean close
 * @param segments in the order of their keys
 */
record Manifest(int format, Bounds bounds, long nextNumber, boolean growing, List<Listed> segments) {
    static final String FILE = "drip.manifest";
    static final String DRAFT = FILE + ".new";
    static final int PLAIN = 1;
    static final int WITH_BUNDLES = 2;
    static final Manifest EMPTY = new Manifest(PLAIN, new Bounds(0, 0), 1, false, List.of());

    private static final int MAGIC = 0x44524950; // "DRIP"

    private static final int FIXED_BYTES = 37;
    private static final int LISTED_BYTES = 20;
    private static final int MAX_BYTES = 64 << 20;

    /**
     * One segment.
     *
     * @param number the number in its file name
     * @param id see {@link Segment#id()}
     * @param end up to here it holds durable records
     */
    record Listed(long number, long id, int end) {}

    static Manifest read(Disk disk) throws IOException {
        byte[] bytes = bytesOf(disk);
        ByteBuffer in = ByteBuffer.wrap(bytes);
        if (bytes.length < 3 * Integer.BYTES
                || in.getInt() != MAGIC
                || in.getInt(bytes.length - Integer.BYTES) != checksum(bytes)) {
            throw Failures.damaged(disk.path(), FILE, 0, "the file fails its checksum");
        }
        int version = in.getInt();
        if (version != PLAIN && version != WITH_BUNDLES) {
            throw new DripUnavailableException(
                    "The Drip in " + disk.path() + " has format version " + version + ", and this release reads only "
                            + PLAIN + " and " + WITH_BUNDLES + "; use a newer one",
                    null);
        }
        Bounds bounds = new Bounds(in.getLong(), in.getLong());
        long nextNumber = in.getLong();
        boolean growing = in.get() != 0;
        return new Manifest(version, bounds, nextNumber, growing, listedIn(bytes));
    }

    /** Returns what a damaged manifest seems to list. Any of it may be wrong. */
    static List<Listed> readUnchecked(Disk disk) throws IOException {
        return listedIn(bytesOf(disk));
    }

    /** Writes this manifest beside the one in force. A failure changes nothing. */
    void draft(Disk disk) throws IOException {
        ByteBuffer out = ByteBuffer.allocate(FIXED_BYTES + LISTED_BYTES * segments.size());
        out.putInt(MAGIC).putInt(format).putLong(bounds.lastKey()).putLong(bounds.horizon());
        out.putLong(nextNumber).put((byte) (growing ? 1 : 0));
        for (Listed segment : segments) {
            out.putLong(segment.number()).putLong(segment.id()).putInt(segment.end());
        }
        out.putInt(checksum(out.array()));
        try (Disk.File file = disk.create(DRAFT)) {
            file.write(0, out.array(), out.capacity());
            // Sync before renaming, or a crash could leave the final name on an incomplete file.
            file.sync();
        }
    }

    /** Puts the draft in force. After a failure, either manifest may be the one that a crash leaves. */
    static void adoptDraft(Disk disk) throws IOException {
        disk.rename(DRAFT, FILE);
        disk.sync();
    }

    private static byte[] bytesOf(Disk disk) throws IOException {
        try (Disk.File file = disk.open(FILE)) {
            byte[] bytes = new byte[(int) Math.min(file.size(), MAX_BYTES)];
            file.read(0, bytes, bytes.length);
            return bytes;
        }
    }

    private static List<Listed> listedIn(byte[] file) {
        ByteBuffer in = ByteBuffer.wrap(file).position(Math.min(file.length, FIXED_BYTES - Integer.BYTES));
        List<Listed> segments = new ArrayList<>();
        while (in.remaining() >= LISTED_BYTES) {
            segments.add(new Listed(in.getLong(), in.getLong(), in.getInt()));
        }
        return segments;
    }

    private static int checksum(byte[] file) {
        CRC32C crc = new CRC32C();
        crc.update(file, 0, file.length - Integer.BYTES);
        return (int) crc.getValue();
    }
}
