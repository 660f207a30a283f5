package dev.tsubu.drip.internal.log;

import dev.tsubu.drip.Drip;
import dev.tsubu.drip.Entry;
import dev.tsubu.drip.NewEntry;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;

/**
 * Works out a segment's id from its records, when no manifest gives it.
 *
 * <p>A record's mark holds the low half of the id, and exactly one high half makes its checksum right. A damaged record
 * gives a wrong id in the same way, so an id is proven only once two records give it.
 */
final class SegmentIds {
    /** CRC-32C's polynomial, lowest bit first. */
    private static final int POLYNOMIAL = 0x82F63B78;

    private final Disk.Mapping file;
    private final int endOfData;

    SegmentIds(Disk.Mapping file, int endOfData) {
        this.file = file;
        this.endOfData = endOfData;
    }

    /**
     * Returns the id on which the segment's records agree.
     *
     * <p>A value can hold bytes that look like records with an id of their own. So the records that share the mark at
     * offset 0, which is in no value, decide. If that mark is damaged, the last records outside any other decide.
     */
    OptionalLong proven() {
        int firstLow = file.size() < LogRecord.HEADER_BYTES ? 0 : lowHalfAt(0);
        Set<Long> seen = new HashSet<>();
        boolean firstLowRecurs = false;
        OptionalLong last = OptionalLong.empty();
        int outsideFrom = lengthAt(0);
        for (int offset = 0; offset < endOfData; offset++) {
            int length = lengthAt(offset);
            if (length == 0) {
                continue;
            }
            int low = lowHalfAt(offset);
            if (low == firstLow && firstLow != 0) {
                long id = idAt(offset);
                if (!seen.add(id)) {
                    return OptionalLong.of(id);
                }
                firstLowRecurs |= offset > 0;
            } else if (offset >= outsideFrom) {
                if (last.isPresent() && low == (int) last.getAsLong()) {
                    outsideFrom = offset + length;
                } else if (agree(offset, offset + length)) {
                    last = OptionalLong.of(idAt(offset));
                    outsideFrom = offset + length;
                }
            }
        }
        return firstLowRecurs ? OptionalLong.empty() : last;
    }

    /** Returns the id that the segment's one record gives, if it has just one and that is well formed. */
    OptionalLong ofOnlyRecord() {
        if (endOfData == 0 || lengthAt(0) < endOfData) {
            return OptionalLong.empty();
        }
        try {
            Entry entry = recordAt(0).toEntry();
            NewEntry unused = new NewEntry(entry.value(), entry.tags(), List.of());
        } catch (IndexOutOfBoundsException | IllegalArgumentException malformed) {
            return OptionalLong.empty();
        }
        return OptionalLong.of(idAt(0));
    }

    /** Returns the key in the first header, or 0 if that is no header. */
    long firstKey() {
        return lengthAt(0) == 0 ? 0 : keyAt(0);
    }

    private boolean agree(int one, int other) {
        return lengthAt(other) != 0 && lowHalfAt(one) == lowHalfAt(other) && idAt(one) == idAt(other);
    }

    /** Returns the length that a header at this offset gives, or 0 if there can be no header. */
    private int lengthAt(int offset) {
        int room = file.size() - offset;
        if (room < LogRecord.HEADER_BYTES) {
            return 0;
        }
        int length = file.getInt(offset + LogRecord.LENGTH_AT);
        if (length < LogRecord.HEADER_BYTES || length > Math.min(room, LogRecord.MAX_BYTES)) {
            return 0;
        }
        long key = keyAt(offset);
        return key >= 1 && key <= Drip.MAX_KEY ? length : 0;
    }

    private long keyAt(int offset) {
        return read(offset, LogRecord.HEADER_BYTES).key();
    }

    private int lowHalfAt(int offset) {
        return file.getInt(offset + LogRecord.MARK_AT) ^ offset;
    }

    /** Returns the id under which the record at this offset would be intact. */
    private long idAt(int offset) {
        long low = Integer.toUnsignedLong(lowHalfAt(offset));
        LogRecord record = recordAt(offset);
        record.stamp(low, offset, record.syncedOffset());
        // A CRC is linear. The two checksums differ by the high half, which comes first, shifted through all that
        // they cover. Shifting back gives it.
        int difference = file.getInt(offset) ^ ByteBuffer.wrap(record.bytes()).getInt();
        int covered = Long.BYTES + Integer.BYTES + record.length() - LogRecord.LENGTH_AT;
        for (int bits = covered * Byte.SIZE; bits > 0; bits--) {
            difference = difference < 0 ? ((difference ^ POLYNOMIAL) << 1) | 1 : difference << 1;
        }
        return ((long) Integer.reverseBytes(difference) << Integer.SIZE) | low;
    }

    private LogRecord recordAt(int offset) {
        return read(offset, lengthAt(offset));
    }

    private LogRecord read(int offset, int length) {
        byte[] bytes = new byte[length];
        file.get(offset, bytes, length);
        return new LogRecord(bytes);
    }
}
