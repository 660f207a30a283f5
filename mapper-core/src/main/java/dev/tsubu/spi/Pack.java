package dev.tsubu.spi;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.time.Instant;
import java.util.UUID;

/**
 * The shortest MessagePack encodings of the values whose size is cheap to know. A generated codec whose row holds
 * nothing else sizes its result exactly and fills it with these, which is faster than a {@link RowWriter}.
 *
 * <p>Each {@code put} method writes at index {@code at}, and returns the index after the value.
 */
public final class Pack {
    static final VarHandle SHORT = MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.BIG_ENDIAN);
    static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
    static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    static final int NIL = 0xc0;
    static final int FALSE = 0xc2;
    static final int TRUE = 0xc3;
    static final int BIN8 = 0xc4;
    static final int BIN16 = 0xc5;
    static final int BIN32 = 0xc6;
    static final int EXT8 = 0xc7;
    static final int EXT16 = 0xc8;
    static final int EXT32 = 0xc9;
    static final int FLOAT32 = 0xca;
    static final int FLOAT64 = 0xcb;
    static final int UINT8 = 0xcc;
    static final int UINT16 = 0xcd;
    static final int UINT32 = 0xce;
    static final int UINT64 = 0xcf;
    static final int INT8 = 0xd0;
    static final int INT16 = 0xd1;
    static final int INT32 = 0xd2;
    static final int INT64 = 0xd3;
    static final int FIXEXT1 = 0xd4;
    static final int FIXEXT4 = 0xd6;
    static final int FIXEXT8 = 0xd7;
    static final int FIXEXT16 = 0xd8;
    static final int STR8 = 0xd9;
    static final int STR16 = 0xda;
    static final int STR32 = 0xdb;
    static final int ARRAY16 = 0xdc;
    static final int ARRAY32 = 0xdd;
    static final int MAP16 = 0xde;
    static final int MAP32 = 0xdf;
    static final int FIXMAP = 0x80;
    static final int FIXARRAY = 0x90;
    static final int FIXSTR = 0xa0;
    static final int NEGATIVE_FIXINT = 0xe0;
    static final byte TIMESTAMP = -1;

    private Pack() {}

    /** Returns the bytes that an integer takes. */
    public static int sizeOfLong(long value) {
        if (value >= -32) {
            return value < 1 << 7 ? 1 : value < 1 << 8 ? 2 : value < 1 << 16 ? 3 : value < 1L << 32 ? 5 : 9;
        }
        return value >= Byte.MIN_VALUE ? 2 : value >= Short.MIN_VALUE ? 3 : value >= Integer.MIN_VALUE ? 5 : 9;
    }

    /** Returns the bytes that a timestamp takes. */
    public static int sizeOfInstant(Instant value) {
        long seconds = value.getEpochSecond();
        return seconds >>> 34 != 0 ? 15 : value.getNano() == 0 && seconds >>> 32 == 0 ? 6 : 10;
    }

    /** Returns the bytes that the header of a map takes. */
    public static int sizeOfMapHeader(int entries) {
        return entries < 16 ? 1 : entries < 1 << 16 ? 3 : 5;
    }

    /** Writes nil, in 1 byte. */
    public static int putNil(byte[] bytes, int at) {
        return put(bytes, at, NIL);
    }

    /** Writes a boolean, in 1 byte. */
    public static int putBoolean(byte[] bytes, int at, boolean value) {
        return put(bytes, at, value ? TRUE : FALSE);
    }

    /** Writes an integer. */
    public static int putLong(byte[] bytes, int at, long value) {
        return value >= -32 && value < 1 << 7 ? put(bytes, at, (int) value) : putWideLong(bytes, at, value);
    }

    private static int putWideLong(byte[] bytes, int at, long value) {
        if (value >= 0) {
            if (value < 1 << 16) {
                return value < 1 << 8 ? put8(bytes, at, UINT8, (int) value) : put16(bytes, at, UINT16, (int) value);
            }
            return value < 1L << 32 ? put32(bytes, at, UINT32, (int) value) : put64(bytes, at, UINT64, value);
        }
        if (value >= Short.MIN_VALUE) {
            return value >= Byte.MIN_VALUE ? put8(bytes, at, INT8, (int) value) : put16(bytes, at, INT16, (int) value);
        }
        return value >= Integer.MIN_VALUE ? put32(bytes, at, INT32, (int) value) : put64(bytes, at, INT64, value);
    }

    /** Writes a float32, in 5 bytes. */
    public static int putFloat(byte[] bytes, int at, float value) {
        return put32(bytes, at, FLOAT32, Float.floatToRawIntBits(value));
    }

    /** Writes a float64, in 9 bytes. */
    public static int putDouble(byte[] bytes, int at, double value) {
        return put64(bytes, at, FLOAT64, Double.doubleToRawLongBits(value));
    }

    /** Writes a UUID as binary, in 18 bytes. */
    public static int putUuid(byte[] bytes, int at, UUID value) {
        put8(bytes, at, BIN8, 16);
        LONG.set(bytes, at + 2, value.getMostSignificantBits());
        LONG.set(bytes, at + 10, value.getLeastSignificantBits());
        return at + 18;
    }

    /** Writes a timestamp. */
    public static int putInstant(byte[] bytes, int at, Instant value) {
        int size = sizeOfInstant(value);
        long seconds = value.getEpochSecond();
        int nanos = value.getNano();
        if (size == 6) {
            put32(bytes, put(bytes, at, FIXEXT4), TIMESTAMP, (int) seconds);
        } else if (size == 10) {
            put64(bytes, put(bytes, at, FIXEXT8), TIMESTAMP, (long) nanos << 34 | seconds);
        } else {
            LONG.set(bytes, put32(bytes, put8(bytes, at, EXT8, 12), TIMESTAMP, nanos), seconds);
        }
        return at + size;
    }

    /** Writes the header of a map. */
    public static int putMapHeader(byte[] bytes, int at, int entries) {
        return entries < 16 ? put(bytes, at, FIXMAP | entries) : putLength(bytes, at, MAP16, entries);
    }

    static int putArrayHeader(byte[] bytes, int at, int elements) {
        return elements < 16 ? put(bytes, at, FIXARRAY | elements) : putLength(bytes, at, ARRAY16, elements);
    }

    static int sizeOfStringHeader(int length) {
        return length < 32 ? 1 : length < 1 << 8 ? 2 : length < 1 << 16 ? 3 : 5;
    }

    static int putStringHeader(byte[] bytes, int at, int length) {
        if (length < 32) {
            return put(bytes, at, FIXSTR | length);
        }
        return length < 1 << 8 ? put8(bytes, at, STR8, length) : putLength(bytes, at, STR16, length);
    }

    static int putBinaryHeader(byte[] bytes, int at, int length) {
        return length < 1 << 8 ? put8(bytes, at, BIN8, length) : putLength(bytes, at, BIN16, length);
    }

    // In every family, the code with a 32-bit length follows the one with a 16-bit length.
    private static int putLength(byte[] bytes, int at, int code16, int length) {
        return length < 1 << 16 ? put16(bytes, at, code16, length) : put32(bytes, at, code16 + 1, length);
    }

    private static int put(byte[] bytes, int at, int code) {
        bytes[at] = (byte) code;
        return at + 1;
    }

    private static int put8(byte[] bytes, int at, int code, int value) {
        bytes[at] = (byte) code;
        bytes[at + 1] = (byte) value;
        return at + 2;
    }

    private static int put16(byte[] bytes, int at, int code, int value) {
        bytes[at] = (byte) code;
        SHORT.set(bytes, at + 1, (short) value);
        return at + 3;
    }

    private static int put32(byte[] bytes, int at, int code, int value) {
        bytes[at] = (byte) code;
        INT.set(bytes, at + 1, value);
        return at + 5;
    }

    private static int put64(byte[] bytes, int at, int code, long value) {
        bytes[at] = (byte) code;
        LONG.set(bytes, at + 1, value);
        return at + 9;
    }
}
