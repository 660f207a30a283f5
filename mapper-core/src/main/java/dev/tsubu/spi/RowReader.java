package dev.tsubu.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tsubu.CorruptRowException;
import dev.tsubu.internal.codec.DecodeFailure;
import dev.tsubu.internal.codec.RowLimits;
import dev.tsubu.internal.msgpack.ValueKind;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Arrays;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads MessagePack, in any of a value's encodings. Not thread-safe.
 *
 * <p>Every method throws {@link CorruptRowException} if the next value is of another type, out of range or cut short.
 * The message gives the offset and no contents. A declared length is checked against the bytes that are there before
 * anything is allocated.
 */
public final class RowReader {
    private static final int MOST_PRESIZED = 256;

    private final byte[] bytes;
    private int position;
    private int depth;
    private boolean metUnknown;

    /** Creates a reader at the start of {@code bytes}, which it does not copy. */
    public RowReader(byte[] bytes) {
        this.bytes = bytes;
    }

    /** Returns the offset of the next value. */
    public int position() {
        return position;
    }

    byte[] bytes() {
        return bytes;
    }

    /** Reads the next value if it is nil, and returns whether it was. */
    public boolean tryReadNil() {
        return tryReadCode(Pack.NIL);
    }

    /** Reads the next value if it is the one byte of {@code id}, from 1 to 127, and returns whether it was. */
    public boolean tryReadId(int id) {
        return tryReadCode(id);
    }

    private boolean tryReadCode(int code) {
        int at = position;
        if (at < bytes.length && bytes[at] == (byte) code) {
            position = at + 1;
            return true;
        }
        return false;
    }

    /** Reads a boolean. */
    public boolean readBoolean() {
        int code = readCode();
        if ((code | 1) != Pack.TRUE) {
            throw unexpected("a boolean");
        }
        return code == Pack.TRUE;
    }

    /** Reads an integer. */
    public long readLong() {
        int code = readCode();
        return (byte) code >= -32 ? (byte) code : readWideLong(code);
    }

    private long readWideLong(int code) {
        return switch (code) {
            case Pack.UINT8 -> read8() & 0xff;
            case Pack.UINT16 -> read16() & 0xffff;
            case Pack.UINT32 -> read32() & 0xffffffffL;
            case Pack.UINT64 -> readUint64();
            case Pack.INT8 -> read8();
            case Pack.INT16 -> read16();
            case Pack.INT32 -> read32();
            case Pack.INT64 -> read64();
            default -> throw unexpected("an integer");
        };
    }

    private long readUint64() {
        long value = read64();
        if (value < 0) {
            throw corrupt(position - 9, "the integer does not fit a long");
        }
        return value;
    }

    /** Reads an integer that fits an {@code int}. */
    public int readInt() {
        int code = readCode();
        if ((byte) code >= -32) {
            return (byte) code;
        }
        position--;
        return readBetween(Integer.MIN_VALUE, Integer.MAX_VALUE, "an int");
    }

    /** Reads an integer that fits a {@code short}. */
    public short readShort() {
        return (short) readBetween(Short.MIN_VALUE, Short.MAX_VALUE, "a short");
    }

    /** Reads an integer that fits a {@code byte}. */
    public byte readByte() {
        return (byte) readBetween(Byte.MIN_VALUE, Byte.MAX_VALUE, "a byte");
    }

    private int readBetween(int least, int most, String type) {
        int start = position;
        long value = readLong();
        if (value < least || value > most) {
            throw corrupt(start, "the integer does not fit " + type);
        }
        return (int) value;
    }

    /** Reads a float64, a float32, or an integer that a {@code double} holds exactly. */
    public double readDouble() {
        return switch (readCode()) {
            case Pack.FLOAT64 -> Double.longBitsToDouble(read64());
            case Pack.FLOAT32 -> Float.intBitsToFloat(read32());
            default -> readWholeDouble();
        };
    }

    // Languages with one type of number write 3.0 as the integer 3.
    private double readWholeDouble() {
        int start = position - 1;
        int code = bytes[start] & 0xff;
        if (ValueKind.of(code) != ValueKind.INTEGER) {
            throw unexpected("a float");
        }
        long bits = code == Pack.UINT64 ? read64() : (byte) code >= -32 ? (byte) code : readWideLong(code);
        BigDecimal whole = new BigDecimal(code == Pack.UINT64 ? Long.toUnsignedString(bits) : Long.toString(bits));
        double value = whole.doubleValue();
        if (new BigDecimal(value).compareTo(whole) != 0) {
            throw corrupt(start, "the integer does not fit a double exactly");
        }
        return value;
    }

    /** Reads a float32, or any other number that a {@code float} holds exactly. */
    public float readFloat() {
        int start = position;
        double value = readDouble();
        if ((float) value != value && !Double.isNaN(value)) {
            throw corrupt(start, "the number does not fit a float");
        }
        return (float) value;
    }

    /** Reads text, which must be valid UTF-8. */
    @SuppressWarnings("deprecation") // This constructor only copies, which is right for ASCII.
    public String readString() {
        int start = position;
        int length = readStringLength(readCode());
        int from = take(length);
        return Utf8.isShortAscii(bytes, from, length)
                ? new String(bytes, 0, from, length)
                : decodeUtf8(start, from, length);
    }

    private String decodeUtf8(int start, int from, int length) {
        String text = new String(bytes, from, length, UTF_8);
        // Bad bytes decode to U+FFFD, so only text that holds one needs the second look.
        if (text.indexOf('\uFFFD') >= 0 && !isStoredAt(from, text.getBytes(UTF_8))) {
            throw corrupt(start, "the string is not valid UTF-8");
        }
        return text;
    }

    private boolean isStoredAt(int from, byte[] expected) {
        return Arrays.equals(bytes, from, position, expected, 0, expected.length);
    }

    private int readStringLength(int code) {
        if ((code & 0xe0) == Pack.FIXSTR) {
            return code & 0x1f;
        }
        if (code < Pack.STR8 || code > Pack.STR32) {
            throw unexpected("a string");
        }
        return readLength(code - Pack.STR8);
    }

    /** Reads text of one {@code char}. */
    public char readChar() {
        int start = position;
        String text = readString();
        if (text.length() != 1) {
            throw corrupt(start, "the string is not one char");
        }
        return text.charAt(0);
    }

    /**
     * Reads text and parses it.
     *
     * @param type what the text should be, for the message when {@code parser} throws
     */
    public <T> T readText(Function<String, T> parser, String type) {
        return parse(parser, type, RowLimits.MAX_BYTES);
    }

    /** Reads the text of a big number, of at most 10,000 characters, as {@link #readText} does. */
    public <T extends Number> T readBigNumber(Function<String, T> parser, String type) {
        return parse(parser, type, RowLimits.MAX_NUMBER_CHARS);
    }

    private <T> T parse(Function<String, T> parser, String type, int longest) {
        int start = position;
        String text = readString();
        if (text.length() > longest) {
            throw corrupt(start, "the " + type + " is over the limit of " + longest + " characters");
        }
        try {
            return parser.apply(text);
        } catch (RuntimeException quotesTheText) {
            throw corrupt(start, "the string is not a valid " + type);
        }
    }

    /** Reads binary. */
    public byte[] readBytes() {
        int from = take(readBinaryLength());
        return Arrays.copyOfRange(bytes, from, position);
    }

    /** Reads a UUID from 16 bytes of binary. */
    public UUID readUuid() {
        int start = position;
        if (readBinaryLength() != 16) {
            throw corrupt(start, "the binary is not the 16 bytes of a UUID");
        }
        return new UUID(read64(), read64());
    }

    private int readBinaryLength() {
        int code = readCode();
        if (code < Pack.BIN8 || code > Pack.BIN32) {
            throw unexpected("binary");
        }
        return readLength(code - Pack.BIN8);
    }

    /** Reads a timestamp. */
    public Instant readInstant() {
        int start = position;
        int length = readExtensionLength(readCode());
        if (read8() != Pack.TIMESTAMP || (length != 4 && length != 8 && length != 12)) {
            throw corrupt(start, "expected a timestamp, found another extension");
        }
        long seconds;
        long nanos = 0;
        if (length == 4) {
            seconds = read32() & 0xffffffffL;
        } else if (length == 8) {
            long both = read64();
            nanos = both >>> 34;
            seconds = both & ((1L << 34) - 1);
        } else {
            nanos = read32() & 0xffffffffL;
            seconds = read64();
        }
        if (nanos > 999_999_999 || seconds < Instant.MIN.getEpochSecond() || seconds > Instant.MAX.getEpochSecond()) {
            throw corrupt(start, "the timestamp does not fit an Instant");
        }
        return Instant.ofEpochSecond(seconds, nanos);
    }

    private int readExtensionLength(int code) {
        if (code >= Pack.FIXEXT1 && code <= Pack.FIXEXT16) {
            return 1 << (code - Pack.FIXEXT1);
        }
        if (code < Pack.EXT8 || code > Pack.EXT32) {
            throw unexpected("a timestamp");
        }
        return readLength(code - Pack.EXT8);
    }

    /** Reads the header of a map, and returns its number of entries. */
    public int readMapHeader() {
        return readCount(Pack.FIXMAP, Pack.MAP16, 2, "a map");
    }

    /** Reads the header of an array, and returns its number of elements. */
    public int readArrayHeader() {
        return readCount(Pack.FIXARRAY, Pack.ARRAY16, 1, "an array");
    }

    private int readCount(int fixCode, int code16, int leastBytesEach, String type) {
        int code = readCode();
        int count;
        if ((code & 0xf0) == fixCode) {
            count = code & 0x0f;
        } else if ((code & 0xfe) == code16) {
            count = readLength(code - code16 + 1);
        } else {
            throw unexpected(type);
        }
        if ((long) count * leastBytesEach > bytes.length - position) {
            throw cutShort();
        }
        return count;
    }

    /** Reads the header of a map that counts toward the nesting limit of 64 until {@link #end()}. */
    public int beginMap() {
        nest();
        return readMapHeader();
    }

    /** Reads the header of an array that counts toward the nesting limit of 64 until {@link #end()}. */
    public int beginArray() {
        nest();
        return readArrayHeader();
    }

    /**
     * Reads the start of a value of a sealed type, up to the subtype's map. {@link #end()} follows that.
     *
     * @return the index of the subtype's id in {@code ids}, or -1 if it is not there
     */
    public int beginSubtype(StoredKeys ids) {
        int start = position;
        if (beginArray() != 2) {
            throw corrupt(start, "the array is not a subtype's id and its columns");
        }
        return readKey(ids);
    }

    /** Returns what a codec throws when {@link #beginSubtype} finds no subtype and there is none to read it as. */
    public CorruptRowException unknownSubtype() {
        return corrupt(position, "the sealed type has no such subtype, and none is marked @UnknownValue");
    }

    private void nest() {
        if (++depth > RowLimits.MAX_DEPTH) {
            throw corrupt(position, "values are nested deeper than the limit of " + RowLimits.MAX_DEPTH);
        }
    }

    /** Ends what {@link #beginMap()} or {@link #beginArray()} began. */
    public void end() {
        depth--;
    }

    /**
     * Returns the capacity to give a collection that claims {@code size} elements. It is capped, because each of 64
     * nested collections could claim all the bytes that are left.
     */
    public static int capacityFor(int size) {
        return Math.min(size, MOST_PRESIZED);
    }

    /** Returns what {@link #capacityFor} does, for a hash table at its default load factor. */
    public static int hashCapacityFor(int size) {
        return (capacityFor(size) * 4 + 2) / 3;
    }

    /** Reads an id or a name, and returns its index in {@code keys}, or -1 if it is not there. */
    public int readKey(StoredKeys keys) {
        int start = position;
        int index = findKey(keys);
        if (index < 0 && !metUnknown) {
            metUnknown = isUnknown(start, keys.retired());
        }
        return index;
    }

    /**
     * Returns whether {@link #readKey} has met a column, a constant or a version that the schema neither declares nor
     * has retired: something that a newer release wrote.
     */
    public boolean metUnknown() {
        return metUnknown;
    }

    private boolean isUnknown(int start, @Nullable StoredKeys retired) {
        // The row's keys below -1, the version, are the mapper's own.
        if (depth == 1 && bytes[start] < -1 && bytes[start] >= (byte) Pack.NEGATIVE_FIXINT) {
            return false;
        }
        if (retired == null) {
            return true;
        }
        position = start;
        return findKey(retired) < 0;
    }

    private int findKey(StoredKeys keys) {
        int code = readCode();
        return code < Pack.FIXMAP ? keys.indexOfSmallId(code) : readWideKey(keys, code);
    }

    private int readWideKey(StoredKeys keys, int code) {
        return switch (ValueKind.of(code)) {
            case STRING -> keys.indexOfName(bytes, take(readStringLength(code)), position);
            case INTEGER -> keys.indexOfId(code >= Pack.NEGATIVE_FIXINT ? (byte) code : readWideLong(code));
            default -> throw unexpected("an id or a name");
        };
    }

    /** Passes over the next value, whatever its type, checking its lengths and its nesting. */
    public void skipValue() {
        int code = readCode();
        switch (ValueKind.of(code)) {
            case NIL, BOOLEAN -> {}
            // The low two bits of a sized integer's code give its width.
            case INTEGER -> take((byte) code >= -32 ? 0 : 1 << (code & 3));
            case FLOAT -> take(code == Pack.FLOAT32 ? 4 : 8);
            case STRING -> take(readStringLength(code));
            case BINARY -> take(readLength(code - Pack.BIN8));
            case EXTENSION -> take(readExtensionLength(code) + 1);
            case ARRAY, MAP -> {
                position--;
                for (int left = ValueKind.of(code) == ValueKind.MAP ? 2 * beginMap() : beginArray(); left > 0; left--) {
                    skipValue();
                }
                end();
            }
            case RESERVED -> throw unexpected("a value");
        }
    }

    /** Passes over the next value as {@link #skipValue()} does, and returns its bytes. */
    public byte[] readRaw() {
        int start = position;
        skipValue();
        return Arrays.copyOfRange(bytes, start, position);
    }

    /** Checks that no bytes are left. */
    public void expectEnd() {
        if (position != bytes.length) {
            throw corrupt(position, "bytes follow the end of the row");
        }
    }

    /** Returns the value that was read for the required column {@code columns[index]}, or fails if there was none. */
    public <T> T required(@Nullable T value, StoredKeys columns, int index) {
        if (value == null) {
            throw failure(corrupt(position, "the row lacks this required column"), columns, index);
        }
        return value;
    }

    /**
     * Returns what a codec throws when reading a column failed, so that the schema's error can name the column.
     *
     * @param index the column's index in {@code columns}, or -1 if the failure belongs to none of them
     */
    public RuntimeException failure(Throwable thrown, StoredKeys columns, int index) {
        DecodeFailure failure = DecodeFailure.of(thrown, position);
        if (index >= 0) {
            failure.passThrough(columns.name(index), columns.id(index));
        }
        return failure;
    }

    /** Reads a length of {@code 1 << width} bytes, which is no more than the bytes that are left. */
    private int readLength(int width) {
        int length = width == 0 ? read8() & 0xff : width == 1 ? read16() & 0xffff : read32();
        if (length < 0 || length > bytes.length - position) {
            throw cutShort();
        }
        return length;
    }

    private int readCode() {
        return read8() & 0xff;
    }

    private byte read8() {
        int at = position;
        if (at >= bytes.length) {
            throw cutShort();
        }
        position = at + 1;
        return bytes[at];
    }

    private short read16() {
        return (short) Pack.SHORT.get(bytes, take(2));
    }

    private int read32() {
        return (int) Pack.INT.get(bytes, take(4));
    }

    private long read64() {
        return (long) Pack.LONG.get(bytes, take(8));
    }

    private int take(int length) {
        int from = position;
        if (length > bytes.length - from) {
            throw cutShort();
        }
        position = from + length;
        return from;
    }

    private CorruptRowException cutShort() {
        return corrupt(position, "the row is cut short");
    }

    /** Refuses the value whose first byte was the last one read. */
    private CorruptRowException unexpected(String expected) {
        int start = position - 1;
        return corrupt(
                start,
                "expected " + expected + ", found "
                        + ValueKind.of(bytes[start] & 0xff).description());
    }

    static CorruptRowException corrupt(int offset, String problem) {
        return new CorruptRowException(problem + " (at byte " + offset + ")");
    }
}
