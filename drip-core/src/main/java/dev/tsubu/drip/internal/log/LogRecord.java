package dev.tsubu.drip.internal.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tsubu.drip.Drip;
import dev.tsubu.drip.Entry;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32C;

/** The bytes of one entry as a segment holds them, on the heap. */
final class LogRecord {
    static final int LENGTH_AT = 4;
    static final int MARK_AT = 8;
    private static final int SYNCED_AT = 12;
    private static final int KEY_AT = 16;
    private static final int TAG_COUNT_AT = 24;
    static final int HEADER_BYTES = 25;
    static final int MAX_BYTES =
            HEADER_BYTES + Drip.MAX_TAGS * (Short.BYTES + Drip.MAX_TAG_BYTES) + Drip.MAX_VALUE_BYTES;

    private final byte[] bytes;
    private final ByteBuffer view;

    LogRecord(byte[] bytes) {
        this.bytes = bytes;
        this.view = ByteBuffer.wrap(bytes);
    }

    /** Returns a record that has yet to be {@linkplain #stamp stamped}. */
    static LogRecord of(long key, byte[] value, List<String> tags) {
        byte[][] names = new byte[tags.size()][];
        int length = HEADER_BYTES + value.length;
        for (int i = 0; i < names.length; i++) {
            names[i] = tags.get(i).getBytes(UTF_8);
            length += Short.BYTES + names[i].length;
        }
        LogRecord record = new LogRecord(new byte[length]);
        record.view.putInt(LENGTH_AT, length).position(KEY_AT).putLong(key).put((byte) names.length);
        for (byte[] name : names) {
            record.view.putShort((short) name.length).put(name);
        }
        record.view.put(value);
        return record;
    }

    /** Returns what a record at this place has at {@link #MARK_AT}: a cheap test before its length is believed. */
    static int mark(long segmentId, int offset) {
        return (int) segmentId ^ offset;
    }

    /** Ties the record to its place, and notes how much of the segment was durable before it. */
    void stamp(long segmentId, int offset, int syncedOffset) {
        view.putInt(MARK_AT, mark(segmentId, offset)).putInt(SYNCED_AT, syncedOffset);
        view.putInt(0, checksum(segmentId, offset));
    }

    boolean isIntactAt(long segmentId, int offset) {
        return view.getInt(0) == checksum(segmentId, offset);
    }

    byte[] bytes() {
        return bytes;
    }

    int length() {
        return bytes.length;
    }

    /** Returns the size of the value and the tags' text. */
    int payloadBytes() {
        return bytes.length - HEADER_BYTES - Short.BYTES * tagCount();
    }

    long key() {
        return view.getLong(KEY_AT);
    }

    int syncedOffset() {
        return view.getInt(SYNCED_AT);
    }

    TagName[] tagNames() {
        TagName[] names = new TagName[tagCount()];
        for (int i = 0, at = HEADER_BYTES; i < names.length; i++, at = afterTag(at)) {
            names[i] = TagName.of(bytes, at + Short.BYTES, view.getChar(at));
        }
        return names;
    }

    boolean isTombstone() {
        return valueStart() == bytes.length;
    }

    Entry toEntry() {
        String[] tags = new String[tagCount()];
        for (int i = 0, at = HEADER_BYTES; i < tags.length; i++, at = afterTag(at)) {
            tags[i] = new String(bytes, at + Short.BYTES, view.getChar(at), UTF_8);
        }
        return new Entry(key(), Arrays.copyOfRange(bytes, valueStart(), bytes.length), List.of(tags));
    }

    private int tagCount() {
        return Byte.toUnsignedInt(bytes[TAG_COUNT_AT]);
    }

    private int afterTag(int at) {
        return at + Short.BYTES + view.getChar(at);
    }

    private int valueStart() {
        int at = HEADER_BYTES;
        for (int i = tagCount(); i > 0; i--) {
            at = afterTag(at);
        }
        return at;
    }

    private int checksum(long segmentId, int offset) {
        CRC32C crc = new CRC32C();
        crc.update(ByteBuffer.allocate(Long.BYTES + Integer.BYTES)
                .putLong(segmentId)
                .putInt(offset)
                .array());
        crc.update(bytes, LENGTH_AT, bytes.length - LENGTH_AT);
        return (int) crc.getValue();
    }
}
