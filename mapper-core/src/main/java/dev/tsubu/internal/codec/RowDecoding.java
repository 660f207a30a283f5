package dev.tsubu.internal.codec;

import dev.tsubu.CorruptRowException;
import dev.tsubu.internal.format.Format;
import dev.tsubu.spi.Codec;
import dev.tsubu.spi.RowReader;
import org.jspecify.annotations.Nullable;

/** Runs a codec over one whole stored value. */
public final class RowDecoding {
    private RowDecoding() {}

    /**
     * Returns the row in {@code value}.
     *
     * @param in a new reader of {@code value}, which the caller may ask afterwards what it met
     * @throws CorruptRowException whatever went wrong, naming the table and the column
     */
    public static <K, R> R decode(String table, Codec<K, R> codec, @Nullable K key, byte[] value, RowReader in) {
        try {
            if (value.length > RowLimits.MAX_BYTES) {
                throw new CorruptRowException(
                        "the row is over the limit of 16 MiB (at byte " + RowLimits.MAX_BYTES + ")");
            }
            R row = codec.decode(key, in);
            in.expectEnd();
            return row;
        } catch (RuntimeException e) {
            String otherFormat = Format.diagnose(value);
            throw DecodeFailure.of(otherFormat == null ? e : new CorruptRowException(otherFormat), in.position())
                    .toCorruptRow(table, key);
        }
    }
}
