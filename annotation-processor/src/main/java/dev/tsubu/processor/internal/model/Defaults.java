package dev.tsubu.processor.internal.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tsubu.internal.schema.StoredType.Scalar;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.HexFormat;
import java.util.UUID;

/** What the text of a {@code @Default} means for each scalar. */
public final class Defaults {
    private Defaults() {}

    /** Returns the value, or throws a {@link RuntimeException} if the text is not one of that type. */
    public static Object parse(Scalar scalar, String text) {
        return switch (scalar) {
            case BOOLEAN -> only(text.equals("true") || text.equals("false"), Boolean.valueOf(text));
            case BYTE -> Byte.valueOf(text);
            case SHORT -> Short.valueOf(text);
            case INT -> Integer.valueOf(text);
            case LONG -> Long.valueOf(text);
            case FLOAT -> inRange(Float.valueOf(text), text);
            case DOUBLE -> inRange(Double.valueOf(text), text);
            case CHAR -> only(text.length() == 1 && isStorable(text), text.charAt(0));
            case STRING -> only(isStorable(text), text);
            case BYTES -> HexFormat.of().parseHex(text);
            case UUID -> only(text.length() == 36, UUID.fromString(text));
            case INSTANT -> Instant.parse(text);
            case BIG_DECIMAL -> new BigDecimal(text);
            case BIG_INTEGER -> new BigInteger(text);
            case DURATION -> Duration.parse(text);
            case LOCAL_DATE -> LocalDate.parse(text);
            case LOCAL_TIME -> LocalTime.parse(text);
            case LOCAL_DATE_TIME -> LocalDateTime.parse(text);
            case OFFSET_DATE_TIME -> OffsetDateTime.parse(text);
            case ZONED_DATE_TIME -> ZonedDateTime.parse(text);
            case URI -> URI.create(text);
        };
    }

    /** Returns whether text is free of unpaired surrogates. */
    public static boolean isStorable(String text) {
        return UTF_8.newEncoder().canEncode(text);
    }

    private static Object inRange(Number value, String text) {
        return only(!Double.isInfinite(value.doubleValue()) || text.contains("Infinity"), value);
    }

    private static Object only(boolean valid, Object value) {
        if (!valid) {
            throw new IllegalArgumentException();
        }
        return value;
    }
}
