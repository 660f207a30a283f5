package dev.tsubu.spi;

import dev.tsubu.LimitExceededException;
import dev.tsubu.internal.codec.RowLimits;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.ConcurrentModificationException;
import java.util.List;
import java.util.Optional;
import java.util.RandomAccess;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Writes MessagePack in the shortest encodings. Not thread-safe.
 *
 * <p>Any method may throw {@link LimitExceededException} once the output is past 16 MiB. A {@code column} parameter
 * names the value in error messages.
 */
public final class RowWriter {
    private static final int FIRST_CAPACITY = 256;
    private static final int KEPT_CAPACITY = 64 << 10;
    private static final int LONGEST_HEADER = 5;
    private static final int LONGEST_SCALAR = 18;
    private static final int SHORT_TEXT = 256;
    private static final VarHandle BORROWED;

    static {
        try {
            BORROWED = MethodHandles.lookup().findVarHandle(RowWriter.class, "borrowed", int.class);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    private byte[] buffer = new byte[FIRST_CAPACITY];
    private int position;
    private int depth;
    private volatile int borrowed;

    /** Creates an empty writer with a buffer of its own. */
    public RowWriter() {}

    /** Returns an empty writer from a shared pool, for the caller alone until it calls {@link #release()}. */
    public static RowWriter borrow() {
        return WriterPool.borrow();
    }

    boolean tryBorrow() {
        return borrowed == 0 && BORROWED.compareAndSet(this, 0, 1);
    }

    /** Gives a borrowed writer back. Call it once, and do not use the writer afterwards. */
    public void release() {
        position = 0;
        depth = 0;
        if (buffer.length > KEPT_CAPACITY) {
            buffer = new byte[KEPT_CAPACITY];
        }
        BORROWED.setRelease(this, 0);
    }

    /**
     * Returns the value of a required column.
     *
     * @throws IllegalArgumentException if it is null
     */
    public static <T> T required(@Nullable T value, String column) {
        if (value == null) {
            throw new IllegalArgumentException("Cannot encode " + column + ": found null where a value is required");
        }
        return value;
    }

    /** Returns a boxed version as it is stored. Null means a new row, as 0 does. */
    public static long versionOf(@Nullable Number version) {
        return version == null ? 0 : version.longValue();
    }

    /** Returns what a codec throws for a value of a sealed type that is none of the subtypes that it knows. */
    public static IllegalArgumentException newSubtype(Object value) {
        return new IllegalArgumentException(
                "Cannot encode a " + value.getClass().getName()
                        + ": this subtype was added after the model was compiled. Compile the model again");
    }

    /** Returns what an {@code Optional} holds. One that is itself null counts as empty. */
    @SuppressWarnings("NullableOptional") // A row's field can hold anything.
    public static <T> @Nullable T orNull(@Nullable Optional<T> optional) {
        return optional == null ? null : optional.orElse(null);
    }

    /** Returns the list, or a copy if that is quicker to walk by index. Walking by index allocates no iterator. */
    public static <T extends @Nullable Object> List<T> indexable(List<T> list) {
        return list instanceof RandomAccess ? list : new ArrayList<>(list);
    }

    /** Writes nil. */
    public void writeNil() {
        position = Pack.putNil(reserve(1), position);
    }

    /** Writes a boolean. */
    public void writeBoolean(boolean value) {
        position = Pack.putBoolean(reserve(1), position, value);
    }

    /** Writes an integer. */
    public void writeLong(long value) {
        position = Pack.putLong(reserve(LONGEST_SCALAR), position, value);
    }

    /** Writes a float32. */
    public void writeFloat(float value) {
        position = Pack.putFloat(reserve(LONGEST_SCALAR), position, value);
    }

    /** Writes a float64. */
    public void writeDouble(double value) {
        position = Pack.putDouble(reserve(LONGEST_SCALAR), position, value);
    }

    /** Writes a UUID as 16 bytes of binary. */
    public void writeUuid(UUID value) {
        position = Pack.putUuid(reserve(LONGEST_SCALAR), position, value);
    }

    /** Writes a timestamp. */
    public void writeInstant(Instant value) {
        position = Pack.putInstant(reserve(LONGEST_SCALAR), position, value);
    }

    /** Writes binary. */
    public void writeBytes(byte[] value) {
        position = Pack.putBinaryHeader(reserve(LONGEST_HEADER), position, value.length);
        writeRaw(value);
    }

    /**
     * Writes text.
     *
     * @throws IllegalArgumentException if it holds an unpaired surrogate
     */
    public void writeString(String value) {
        writeString(value, "text");
    }

    /**
     * Writes the text of a column.
     *
     * @throws IllegalArgumentException if it holds an unpaired surrogate
     */
    public void writeString(String value, String column) {
        int length = value.length();
        byte[] bytes = reserve((long) LONGEST_HEADER + length);
        int start = Pack.putStringHeader(bytes, position, length);
        for (int i = 0; i < length; i++) {
            char c = value.charAt(i);
            if (c >= 0x80) {
                writeUtf8(value, column);
                return;
            }
            bytes[start + i] = (byte) c;
        }
        position = start + length;
    }

    private void writeUtf8(String value, String column) {
        // Short text is encoded once, after a header that is likely to be the right size, and moved if it is not.
        long most = value.length() <= SHORT_TEXT ? 3L * value.length() : Utf8.length(value);
        byte[] bytes = reserve(LONGEST_HEADER + most);
        int start = position + Pack.sizeOfStringHeader((int) most);
        int length = Utf8.put(bytes, start, value) - start;
        if (length < 0) {
            throw new IllegalArgumentException(
                    "Cannot encode " + column + ": it holds an unpaired surrogate, which UTF-8 cannot store");
        }
        int afterHeader = Pack.putStringHeader(bytes, position, length);
        if (afterHeader != start) {
            System.arraycopy(bytes, start, bytes, afterHeader, length);
        }
        position = afterHeader + length;
    }

    /**
     * Writes the text of a {@code BigDecimal} or {@code BigInteger}.
     *
     * @throws LimitExceededException if it is over 10,000 characters
     */
    public void writeBigNumber(Number value, String column) {
        String text = value.toString();
        if (text.length() > RowLimits.MAX_NUMBER_CHARS) {
            throw new LimitExceededException("Cannot encode " + column + ": the number is over the limit of "
                    + RowLimits.MAX_NUMBER_CHARS + " characters");
        }
        writeString(text, column);
    }

    /** Writes the header of a map, which the caller follows with each key and its value. */
    public void writeMapHeader(int entries) {
        position = Pack.putMapHeader(reserve(LONGEST_HEADER), position, entries);
    }

    /** Writes the header of an array, which the caller follows with its elements. */
    public void writeArrayHeader(int elements) {
        position = Pack.putArrayHeader(reserve(LONGEST_HEADER), position, elements);
    }

    /**
     * Writes the header of a map that counts toward the nesting limit until {@link #end}.
     *
     * @throws LimitExceededException if it is nested more than 64 deep
     */
    public void beginMap(int entries, String column) {
        nest(column);
        writeMapHeader(entries);
    }

    /**
     * Writes the header of an array that counts toward the nesting limit until {@link #end}.
     *
     * @throws LimitExceededException if it is nested more than 64 deep
     */
    public void beginArray(int elements, String column) {
        nest(column);
        writeArrayHeader(elements);
    }

    private void nest(String column) {
        if (++depth > RowLimits.MAX_DEPTH) {
            throw new LimitExceededException("Cannot encode " + column + ": it is nested deeper than the limit of "
                    + RowLimits.MAX_DEPTH + ", or contains itself");
        }
    }

    /** Ends what {@link #beginMap} or {@link #beginArray} began. */
    public void end() {
        depth--;
    }

    /**
     * Ends a collection, which another thread may have changed after its size was written.
     *
     * @param missing the size in its header, less the number written
     * @throws ConcurrentModificationException unless that is 0
     */
    public void end(int missing, String column) {
        if (missing != 0) {
            throw new ConcurrentModificationException("Cannot encode " + column + ": its size changed meanwhile");
        }
        end();
    }

    /** Writes bytes that are MessagePack already. */
    public void writeRaw(byte[] encoded) {
        System.arraycopy(encoded, 0, reserve(encoded.length), position, encoded.length);
        position += encoded.length;
    }

    /** Returns the number of bytes written so far. */
    public int size() {
        return position;
    }

    /** Returns a reader of what was written since {@link #size()} returned {@code start}. */
    public RowReader readerFrom(int start) {
        return new RowReader(Arrays.copyOfRange(buffer, start, position));
    }

    /** Returns a copy of all that was written. */
    public byte[] toByteArray() {
        if (position > RowLimits.MAX_BYTES) {
            throw tooLarge();
        }
        return Arrays.copyOf(buffer, position);
    }

    private byte[] reserve(long bytes) {
        if (buffer.length - position < bytes) {
            grow(position + bytes);
        }
        return buffer;
    }

    private void grow(long needed) {
        // Writes reserve for their longest form, so only toByteArray can apply the limit to the byte.
        int most = RowLimits.MAX_BYTES + LONGEST_SCALAR + 3 * SHORT_TEXT;
        if (needed > most) {
            throw tooLarge();
        }
        buffer = Arrays.copyOf(buffer, (int) Math.min(most, Math.max(needed + LONGEST_SCALAR, 2L * buffer.length)));
    }

    private static LimitExceededException tooLarge() {
        return new LimitExceededException("Cannot encode a row: it is over the limit of 16 MiB");
    }
}
