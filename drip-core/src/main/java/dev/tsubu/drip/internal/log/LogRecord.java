package dev.tsubu.drip.internal.log;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tsubu.drip.Drip;
import dev.tsubu.drip.Entry;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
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

    // A key leaves the first byte of its field free, for the links between the records of a bundle.
    private static final int HAS_NEXT = 1;
    private static final int HAS_PREVIOUS = 2;
    private static final long KEY_MASK = ~((long) (HAS_NEXT | HAS_PREVIOUS) << 56);

    // Unlike a ByteBuffer, these cost a record no object.
    private static final VarHandle CHAR = MethodHandles.byteArrayViewVarHandle(char[].class, BIG_ENDIAN);
    private static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, BIG_ENDIAN);
    private static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, BIG_ENDIAN);

    private final byte[] bytes;

    LogRecord(byte[] bytes) {
        this.bytes = bytes;
    }

    /** Returns a record that has yet to be {@linkplain #stamp stamped}. */
    static LogRecord of(long key, byte[] value, List<String> tags) {
        byte[][] names = new byte[tags.size()][];
        int length = HEADER_BYTES + value.length;
        for (int i = 0; i < names.length; i++) {
            names[i] = tags.get(i).getBytes(UTF_8);
            length += Short.BYTES + names[i].length;
        }
        byte[] bytes = new byte[length];
        INT.set(bytes, LENGTH_AT, length);
        LONG.set(bytes, KEY_AT, key);
        bytes[TAG_COUNT_AT] = (byte) names.length;
        int at = HEADER_BYTES;
        for (byte[] name : names) {
            CHAR.set(bytes, at, (char) name.length);
            System.arraycopy(name, 0, bytes, at + Short.BYTES, name.length);
            at += Short.BYTES + name.length;
        }
        System.arraycopy(value, 0, bytes, at, value.length);
        return new LogRecord(bytes);
    }

    /** Returns what a record at this place has at {@link #MARK_AT}: a cheap test before its length is believed. */
    static int mark(long segmentId, int offset) {
        return (int) segmentId ^ offset;
    }

    /** Ties the record to its place, and notes how much of the segment was durable before it. */
    void stamp(long segmentId, int offset, int syncedOffset) {
        INT.set(bytes, MARK_AT, mark(segmentId, offset));
        INT.set(bytes, SYNCED_AT, syncedOffset);
        INT.set(bytes, 0, checksum(segmentId, offset));
    }

    boolean isIntactAt(long segmentId, int offset) {
        return (int) INT.get(bytes, 0) == checksum(segmentId, offset);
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
        return (long) LONG.get(bytes, KEY_AT) & KEY_MASK;
    }

    /** Makes this the record at a position in a bundle of a size. It must then be {@linkplain #stamp stamped}. */
    void link(int position, int size) {
        bytes[KEY_AT] = (byte) ((position > 0 ? HAS_PREVIOUS : 0) | (position < size - 1 ? HAS_NEXT : 0));
    }

    /** Returns whether the record just after this one belongs to the same bundle. */
    boolean hasNext() {
        return (bytes[KEY_AT] & HAS_NEXT) != 0;
    }

    boolean hasPrevious() {
        return (bytes[KEY_AT] & HAS_PREVIOUS) != 0;
    }

    int syncedOffset() {
        return (int) INT.get(bytes, SYNCED_AT);
    }

    TagName[] tagNames() {
        TagName[] names = new TagName[tagCount()];
        for (int i = 0, at = HEADER_BYTES; i < names.length; i++, at = afterTag(at)) {
            names[i] = TagName.of(bytes, at + Short.BYTES, tagLength(at));
        }
        return names;
    }

    boolean isTombstone() {
        return valueStart() == bytes.length;
    }

    Entry toEntry() {
        String[] tags = new String[tagCount()];
        for (int i = 0, at = HEADER_BYTES; i < tags.length; i++, at = afterTag(at)) {
            tags[i] = new String(bytes, at + Short.BYTES, tagLength(at), UTF_8);
        }
        return new Entry(key(), Arrays.copyOfRange(bytes, valueStart(), bytes.length), List.of(tags));
    }

    private int tagCount() {
        return Byte.toUnsignedInt(bytes[TAG_COUNT_AT]);
    }

    private int tagLength(int at) {
        return (char) CHAR.get(bytes, at);
    }

    private int afterTag(int at) {
        return at + Short.BYTES + tagLength(at);
    }

    private int valueStart() {
        int at = HEADER_BYTES;
        for (int i = tagCount(); i > 0; i--) {
            at = afterTag(at);
        }
        return at;
    }

    private int checksum(long segmentId, int offset) {
        byte[] place = new byte[Long.BYTES + Integer.BYTES];
        LONG.set(place, 0, segmentId);
        INT.set(place, Long.BYTES, offset);
        CRC32C crc = new CRC32C();
        crc.update(place);
        crc.update(bytes, LENGTH_AT, bytes.length - LENGTH_AT);
        return (int) crc.getValue();
    }
}
