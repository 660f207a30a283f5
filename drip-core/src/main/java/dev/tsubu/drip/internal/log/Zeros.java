package dev.tsubu.drip.internal.log;

import java.io.IOException;

/** Takes disk space by writing real zeros, so that a full disk shows here and not as a fault in a write to a mapping. */
final class Zeros {
    static final int LARGEST_WRITE = 256 << 10;

    private static final byte[] ZEROS = new byte[LARGEST_WRITE];

    private Zeros() {}

    /** Fills a range, in writes that end at multiples of {@code unit}. */
    static void fill(Disk.File file, long from, long to, int unit) throws IOException {
        long offset = from;
        while (offset < to) {
            int length = (int) Math.min(to - offset, unit - offset % unit);
            file.write(offset, ZEROS, length);
            offset += length;
        }
    }
}
