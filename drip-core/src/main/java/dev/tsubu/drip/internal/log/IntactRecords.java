package dev.tsubu.drip.internal.log;

import dev.tsubu.drip.DripCorruptException;

/**
 * A cursor over the intact records of a segment that may be damaged anywhere. It keeps no record in the heap.
 *
 * <p>After damage it tries every offset, since no length field can be believed. Bytes inside a value never pass for a
 * record, even if they are a copy of one: a checksum covers the segment's random id and the record's offset.
 *
 * <p>It passes over all of a bundle that has lost any of its records.
 */
final class IntactRecords {
    private static final int PAGE_BYTES = 4096;

    private final Segment segment;
    private final int limit;
    private int start;
    private int end;
    private long key;
    private boolean inBundle;
    private int passedOver;

    /** Creates a cursor before the first of the records that start below {@code limit}. */
    IntactRecords(Segment segment, int limit) {
        this.segment = segment;
        this.limit = Math.min(limit, segment.mapping().size());
    }

    /** Moves to the next record, and returns whether there is one. If not, it stays where it is. */
    boolean advance() {
        passedOver = 0;
        for (long offset = end; offset < limit; offset++) {
            try {
                LogRecord record = inBundle ? segment.find((int) offset) : segment.findWhole((int) offset);
                if (record != null) {
                    inBundle = record.hasNext();
                    start = (int) offset;
                    end = start + record.length();
                    key = record.key();
                    return true;
                }
                LogRecord part = segment.find((int) offset);
                if (part != null) {
                    passedOver++;
                    offset += part.length() - 1;
                }
            } catch (DripCorruptException unreadable) {
                // Each try at a bad sector can take the drive seconds.
                offset |= PAGE_BYTES - 1;
            }
        }
        return false;
    }

    /** Returns how many intact records of broken bundles the last {@link #advance} passed over. */
    int passedOver() {
        return passedOver;
    }

    int start() {
        return start;
    }

    /** Returns the offset after the record, or 0 before the first. */
    int end() {
        return end;
    }

    long key() {
        return key;
    }

    LogRecord record() {
        return segment.read(start);
    }
}
