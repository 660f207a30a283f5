package dev.tsubu.tuplespace;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The value of an entry that leaves its tuple alive: the MessagePack array {@code [1, attempt, lease, [fields]]}.
 *
 * <p>Each type has one encoding, of a fixed width. That takes a few lines, where msgpack-core would print warnings
 * about {@code Unsafe} on JDK 24 and later unless the application set a system property.
 *
 * @param attempt random, so that a writer whose reply was lost can recognise its entry
 * @param leaseMicros how long the tuple is taken for, or 0 if it is free
 * @param fields canonical, as {@link Fields} makes them
 */
record TupleState(long attempt, long leaseMicros, List<@Nullable Object> fields) {
    private static final byte ARRAY_OF_FOUR = (byte) 0x94;
    private static final byte VERSION = 1;
    private static final byte NIL = (byte) 0xc0;
    private static final byte FALSE = (byte) 0xc2;
    private static final byte TRUE = (byte) 0xc3;
    private static final byte BIN32 = (byte) 0xc6;
    private static final byte FLOAT64 = (byte) 0xcb;
    private static final byte INT64 = (byte) 0xd3;
    private static final byte STR32 = (byte) 0xdb;
    private static final byte ARRAY32 = (byte) 0xdd;
    private static final int NUMBER_BYTES = 1 + Long.BYTES;
    private static final int LENGTH_BYTES = 1 + Integer.BYTES;

    byte[] encode() {
        List<byte[]> encoded = new ArrayList<>(fields.size());
        int size = 2 + 2 * NUMBER_BYTES + LENGTH_BYTES;
        for (Object field : fields) {
            byte[] bytes = encode(field);
            encoded.add(bytes);
            size = Math.addExact(size, bytes.length);
        }
        ByteBuffer out = ByteBuffer.allocate(size).put(ARRAY_OF_FOUR).put(VERSION);
        out.put(encode(attempt)).put(encode(leaseMicros)).put(ARRAY32).putInt(fields.size());
        encoded.forEach(out::put);
        return out.array();
    }

    /** Returns what {@link #encode} wrote, or null if the bytes are anything else. */
    static @Nullable TupleState decode(byte[] value) {
        ByteBuffer in = ByteBuffer.wrap(value);
        try {
            if (in.get() != ARRAY_OF_FOUR
                    || in.get() != VERSION
                    || !(field(in) instanceof Long attempt)
                    || !(field(in) instanceof Long lease)
                    || lease < 0
                    || in.get() != ARRAY32) {
                return null;
            }
            int count = length(in);
            List<@Nullable Object> fields = new ArrayList<>(count);
            while (fields.size() < count) {
                fields.add(field(in));
            }
            return in.hasRemaining() ? null : new TupleState(attempt, lease, fields);
        } catch (BufferUnderflowException | IllegalArgumentException e) {
            return null;
        }
    }

    private static byte[] encode(@Nullable Object field) {
        if (field instanceof Long number) {
            return ByteBuffer.allocate(NUMBER_BYTES).put(INT64).putLong(number).array();
        }
        if (field instanceof Double number) {
            return ByteBuffer.allocate(NUMBER_BYTES)
                    .put(FLOAT64)
                    .putDouble(number)
                    .array();
        }
        if (field instanceof String text) {
            return withLength(STR32, text.getBytes(UTF_8));
        }
        if (field instanceof byte[] bytes) {
            return withLength(BIN32, bytes);
        }
        return new byte[] {field instanceof Boolean flag ? (flag ? TRUE : FALSE) : NIL};
    }

    private static byte[] withLength(byte type, byte[] bytes) {
        return ByteBuffer.allocate(LENGTH_BYTES + bytes.length)
                .put(type)
                .putInt(bytes.length)
                .put(bytes)
                .array();
    }

    private static @Nullable Object field(ByteBuffer in) {
        return switch (in.get()) {
            case NIL -> null;
            case FALSE -> false;
            case TRUE -> true;
            case INT64 -> Long.valueOf(in.getLong());
            case FLOAT64 -> Double.valueOf(in.getDouble());
            case STR32 -> new String(bytes(in), UTF_8);
            case BIN32 -> bytes(in);
            default -> throw new IllegalArgumentException("Unknown type");
        };
    }

    private static byte[] bytes(ByteBuffer in) {
        byte[] bytes = new byte[length(in)];
        in.get(bytes);
        return bytes;
    }

    private static int length(ByteBuffer in) {
        int length = in.getInt();
        if (length < 0 || length > in.remaining()) {
            throw new BufferUnderflowException();
        }
        return length;
    }
}
