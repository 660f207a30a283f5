package dev.tsubu.internal.schema;

import dev.tsubu.CorruptRowException;
import dev.tsubu.internal.codec.RowLimits;
import dev.tsubu.internal.msgpack.RawValue;
import dev.tsubu.internal.schema.StoredType.Scalar;
import dev.tsubu.spi.RowReader;
import dev.tsubu.spi.RowWriter;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.HexFormat;
import java.util.Optional;
import java.util.UUID;

/** Scalars as text, spelled as in {@code @Default}. Each method gives nothing if its input is not of the type. */
public final class ScalarText {
    private ScalarText() {}

    /** Returns the bytes that a generated codec stores for this text. */
    public static Optional<RawValue> parse(Scalar type, String text) {
        try {
            return Optional.of(RawValue.written(out -> write(type, text, out)));
        } catch (IllegalArgumentException | DateTimeException notOfTheType) {
            return Optional.empty();
        }
    }

    /** Returns the text of a stored value, in whichever encoding. */
    public static Optional<String> print(Scalar type, RawValue value) {
        try {
            return Optional.of(read(type, value.reader()));
        } catch (CorruptRowException notOfTheType) {
            return Optional.empty();
        }
    }

    private static void write(Scalar scalar, String text, RowWriter out) {
        switch (scalar) {
            case BOOLEAN -> out.writeBoolean(only(text.matches("true|false"), text.equals("true")));
            case BYTE -> out.writeLong(Byte.parseByte(text));
            case SHORT -> out.writeLong(Short.parseShort(text));
            case INT -> out.writeLong(Integer.parseInt(text));
            case LONG -> out.writeLong(Long.parseLong(text));
            case FLOAT -> out.writeFloat(inRange(Float.valueOf(text), text));
            case DOUBLE -> out.writeDouble(inRange(Double.valueOf(text), text));
            case BYTES -> out.writeBytes(HexFormat.of().parseHex(text));
            case UUID -> out.writeUuid(UUID.fromString(only(text.length() == 36, text)));
            case INSTANT -> out.writeInstant(Instant.parse(text));
            default -> out.writeString(normalised(scalar, text));
        }
    }

    // An index goes by the stored text, so 10:00:00 must become the 10:00 that a finder will look for.
    private static String normalised(Scalar scalar, String text) {
        Object value = switch (scalar) {
            case CHAR -> only(text.length() == 1, text);
            case BIG_DECIMAL -> new BigDecimal(only(text.length() <= RowLimits.MAX_NUMBER_CHARS, text));
            case BIG_INTEGER -> new BigInteger(only(text.length() <= RowLimits.MAX_NUMBER_CHARS, text));
            case DURATION -> Duration.parse(text);
            case LOCAL_DATE -> LocalDate.parse(text);
            case LOCAL_TIME -> LocalTime.parse(text);
            case LOCAL_DATE_TIME -> LocalDateTime.parse(text);
            case OFFSET_DATE_TIME -> OffsetDateTime.parse(text);
            case ZONED_DATE_TIME -> ZonedDateTime.parse(text);
            case URI -> URI.create(text);
            default -> text;
        };
        return value.toString();
    }

    private static String read(Scalar scalar, RowReader in) {
        return switch (scalar) {
            case BOOLEAN -> Boolean.toString(in.readBoolean());
            case BYTE -> Byte.toString(in.readByte());
            case SHORT -> Short.toString(in.readShort());
            case INT -> Integer.toString(in.readInt());
            case LONG -> Long.toString(in.readLong());
            case FLOAT -> Float.toString(in.readFloat());
            case DOUBLE -> Double.toString(in.readDouble());
            case BYTES -> HexFormat.of().formatHex(in.readBytes());
            case UUID -> in.readUuid().toString();
            case INSTANT -> in.readInstant().toString();
            default -> in.readText(text -> normalised(scalar, text), "value");
        };
    }

    private static <N extends Number> N inRange(N value, String text) {
        return only(!Double.isInfinite(value.doubleValue()) || text.endsWith("Infinity"), value);
    }

    private static <T> T only(boolean valid, T value) {
        if (!valid) {
            throw new IllegalArgumentException("not a value of the type");
        }
        return value;
    }
}
