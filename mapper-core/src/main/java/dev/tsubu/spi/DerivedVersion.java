package dev.tsubu.spi;

import java.util.zip.CRC32C;

/**
 * The version of a row that was stored without one. It is a checksum of the row's columns, so it shows a change by a
 * release that knows no versions. The mapper's own entries are left out, since index upkeep changes those alone.
 */
public final class DerivedVersion {
    // 0 is a new row, and 1 is what Tsubu 0.1.0 gave every row without a version.
    private static final long LOWEST = 2;

    private DerivedVersion() {}

    /** Returns the version of the row that {@code in} reads, wherever it stands. */
    public static long of(RowReader in) {
        byte[] row = in.bytes();
        RowReader entries = new RowReader(row);
        CRC32C checksum = new CRC32C();
        for (int left = entries.readMapHeader(); left > 0; left--) {
            int start = entries.position();
            entries.skipValue();
            entries.skipValue();
            if ((row[start] & 0xff) < Pack.NEGATIVE_FIXINT) {
                checksum.update(row, start, entries.position() - start);
            }
        }
        return LOWEST + checksum.getValue();
    }

    /**
     * Returns a version for an {@code int} field. One that the field cannot hold and raise starts again from the bottom,
     * which does no harm, since versions are only ever compared for equality.
     */
    public static int asInt(long version) {
        return (int)
                (version >= Integer.MIN_VALUE && version < Integer.MAX_VALUE
                        ? version
                        : LOWEST + Math.floorMod(version, Integer.MAX_VALUE - LOWEST));
    }
}
