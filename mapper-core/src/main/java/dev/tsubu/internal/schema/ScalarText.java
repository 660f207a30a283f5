package dev.tsubu.internal.schema;

import dev.tsubu.CorruptRowException;
import dev.tsubu.internal.codec.RowLimits;
import dev.tsubu.internal.msgpack.RawValue;
import dev.tsubu.internal.schema.StoredType.Scalar;
import dev.tsubu.spi.RowReader;
import dev.tsubu.spi.RowWriter;
import dev.tsubu.spi.ValueText;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Currency;
import java.util.HexFormat;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;

/** Scalars as text, spelled as in {@code @Default}. Each method gives nothing if its input is not of the type. */
public final class ScalarText {
    private ScalarText() {}

    /** Returns the bytes that a generated codec stores for this text. */
    public static Optional<RawValue> parse(Scalar type, String text) {
        try {
            return Optional.of(RawValue.written(writer(type, text)));
        } catch (IllegalArgumentException | DateTimeException | ArithmeticException notOfTheType) {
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

    private static Consumer<RowWriter> writer(Scalar scalar, String text) {
        return switch (scalar) {
            case BOOLEAN -> out -> out.writeBoolean(only(text.matches("true|false"), text.equals("true")));
            case BYTE -> out -> out.writeLong(Byte.parseByte(text));
            case SHORT -> out -> out.writeLong(Short.parseShort(text));
            case INT -> out -> out.writeLong(Integer.parseInt(text));
            case LONG -> out -> out.writeLong(Long.parseLong(text));
            case FLOAT -> out -> out.writeFloat(inRange(Float.valueOf(text), text));
            case DOUBLE -> out -> out.writeDouble(inRange(Double.valueOf(text), text));
            case BYTES -> out -> out.writeBytes(HexFormat.of().parseHex(text));
            case UUID -> out -> out.writeUuid(UUID.fromString(only(text.length() == 36, text)));
            case INSTANT, DATE -> out -> out.writeInstant(Instant.parse(text));
            case STRING -> asText(text);
            case CHAR -> asText(only(text.length() == 1, text));
            // An index goes by the stored text, so 10:00:00 must become the 10:00 that a finder will look for.
            case BIG_DECIMAL -> asText(new BigDecimal(only(text.length() <= RowLimits.MAX_NUMBER_CHARS, text)));
            case BIG_INTEGER -> asText(new BigInteger(only(text.length() <= RowLimits.MAX_NUMBER_CHARS, text)));
            case DURATION -> asText(Duration.parse(text));
            case LOCAL_DATE -> asText(LocalDate.parse(text));
            case LOCAL_TIME -> asText(LocalTime.parse(text));
            case LOCAL_DATE_TIME -> asText(LocalDateTime.parse(text));
            case OFFSET_DATE_TIME -> asText(OffsetDateTime.parse(text));
            case ZONED_DATE_TIME -> asText(ZonedDateTime.parse(text));
            case URI -> asText(URI.create(text));
            case YEAR -> asText(ValueText.parseYear(text));
            case YEAR_MONTH -> asText(ValueText.ofYearMonth(YearMonth.parse(text)));
            case MONTH_DAY -> asText(MonthDay.parse(text));
            case OFFSET_TIME -> asText(OffsetTime.parse(text));
            case PERIOD -> asText(Period.parse(text));
            case ZONE_ID -> asText(ZoneId.of(text));
            case ZONE_OFFSET -> asText(ZoneOffset.of(text));
            case CURRENCY -> asText(Currency.getInstance(text));
            case LOCALE -> asText(ValueText.parseLocale(text).toLanguageTag());
        };
    }

    private static Consumer<RowWriter> asText(Object value) {
        return out -> out.writeString(value.toString());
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
            case INSTANT, DATE -> in.readInstant().toString();
            default ->
                in.readText(
                        text -> RawValue.written(writer(scalar, text)).reader().readString(), "value");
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
