package dev.tsubu.drip.internal.log;

import dev.tsubu.drip.DripCorruptException;
import java.io.IOException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One mapped file of records. Any thread may read it; only the writer moves its end. */
final class Segment {
    private static final Pattern FILE_NAME = Pattern.compile("(\\d{12,18})\\.segment");

    private final long number;
    private final long id;
    private final String directory;
    private final Disk.Mapping mapping;
    private int end;

    Segment(Disk disk, Manifest.Listed listed) throws IOException {
        number = listed.number();
        id = listed.id();
        end = listed.end();
        directory = disk.path();
        mapping = disk.map(fileName(number));
    }

    static String fileName(long number) {
        return String.format(Locale.ROOT, "%012d.segment", number);
    }

    /** Returns the number in a segment's file name, or -1 if the file is something else. */
    static long numberOf(String fileName) {
        Matcher match = FILE_NAME.matcher(fileName);
        return match.matches() ? Long.parseLong(match.group(1)) : -1;
    }

    String fileName() {
        return fileName(number);
    }

    /** Returns the random number that this segment's checksums include, so that no other's records pass for its own. */
    long id() {
        return id;
    }

    Disk.Mapping mapping() {
        return mapping;
    }

    /** Returns the offset after the last record. */
    int end() {
        return end;
    }

    void setEnd(int newEnd) {
        end = newEnd;
    }

    Manifest.Listed listed() {
        return new Manifest.Listed(number, id, end);
    }

    /** Returns the record that must be at this offset. */
    LogRecord read(int offset) {
        LogRecord record = find(offset);
        if (record == null) {
            throw damaged(offset, "the record there fails its checksum");
        }
        return record;
    }

    /** Returns the last intact record that starts at or before this offset. */
    LogRecord readAround(int offset) {
        for (int start = offset; start > 0; start--) {
            LogRecord record = find(start);
            if (record != null) {
                return record;
            }
        }
        return read(0);
    }

    /** Returns the record at this offset, or null if no intact one starts there. */
    @Nullable
    LogRecord find(int offset) {
        int room = mapping.size() - offset;
        try {
            if (room < LogRecord.HEADER_BYTES
                    || mapping.getInt(offset + LogRecord.MARK_AT) != LogRecord.mark(id, offset)) {
                return null;
            }
            int length = mapping.getInt(offset + LogRecord.LENGTH_AT);
            if (length < LogRecord.HEADER_BYTES || length > Math.min(room, LogRecord.MAX_BYTES)) {
                return null;
            }
            // Copy first: a checksum over a mapping that faults kills the JVM.
            byte[] bytes = new byte[length];
            mapping.get(offset, bytes, length);
            LogRecord record = new LogRecord(bytes);
            return record.isIntactAt(id, offset) ? record : null;
        } catch (InternalError e) {
            throw damaged(offset, "the disk cannot read it, or the file was cut short while open");
        }
    }

    /** Returns the record at this offset, or null unless it is intact and stands alone or starts an intact bundle. */
    @Nullable
    LogRecord findWhole(int offset) {
        LogRecord first = find(offset);
        if (first == null || first.hasPrevious()) {
            return null;
        }
        LogRecord record = first;
        int next = offset;
        while (record != null && record.hasNext()) {
            next += record.length();
            record = find(next);
        }
        return record == null ? null : first;
    }

    DripCorruptException damaged(int offset, String why) {
        return Failures.damaged(directory, fileName(), offset, why);
    }
}
