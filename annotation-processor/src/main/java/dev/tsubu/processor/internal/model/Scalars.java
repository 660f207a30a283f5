package dev.tsubu.processor.internal.model;

import dev.tsubu.internal.schema.StoredType.Scalar;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Currency;
import java.util.Locale;
import java.util.UUID;

/** The Java type of each scalar, and where it may stand. */
public final class Scalars {
    private Scalars() {}

    /** Returns whether it can be a part of a key: its text is readable, and no two texts mean the same. */
    public static boolean isKeyPart(Scalar scalar) {
        return switch (scalar) {
            case STRING, BYTE, SHORT, INT, LONG, BOOLEAN, UUID, CURRENCY, LOCALE, ZONE_ID, ZONE_OFFSET -> true;
            case INSTANT, DATE, YEAR, YEAR_MONTH, MONTH_DAY, LOCAL_DATE, LOCAL_TIME, LOCAL_DATE_TIME -> true;
            case FLOAT, DOUBLE, BIG_DECIMAL, BIG_INTEGER, CHAR, BYTES, URI, DURATION, PERIOD -> false;
            case OFFSET_TIME, OFFSET_DATE_TIME, ZONED_DATE_TIME -> false;
        };
    }

    /** Returns whether it has an order that an index can be sorted by. */
    public static boolean isSortable(Scalar scalar) {
        return switch (scalar) {
            case BYTE, SHORT, INT, LONG, FLOAT, DOUBLE, BIG_DECIMAL, BIG_INTEGER, CHAR, STRING, DURATION -> true;
            case INSTANT, DATE, YEAR, YEAR_MONTH, MONTH_DAY, LOCAL_DATE, LOCAL_TIME, LOCAL_DATE_TIME -> true;
            case OFFSET_TIME, OFFSET_DATE_TIME, ZONED_DATE_TIME -> true;
            case BOOLEAN, BYTES, UUID, URI, PERIOD, ZONE_ID, ZONE_OFFSET, CURRENCY, LOCALE -> false;
        };
    }

    /** Returns the reference type that is read and written: a box for a primitive, and an Instant for a date. */
    public static Class<?> javaType(Scalar scalar) {
        return switch (scalar) {
            case BOOLEAN -> Boolean.class;
            case BYTE -> Byte.class;
            case SHORT -> Short.class;
            case INT -> Integer.class;
            case LONG -> Long.class;
            case FLOAT -> Float.class;
            case DOUBLE -> Double.class;
            case CHAR -> Character.class;
            case STRING -> String.class;
            case BYTES -> byte[].class;
            case UUID -> UUID.class;
            case INSTANT, DATE -> Instant.class;
            case BIG_DECIMAL -> BigDecimal.class;
            case BIG_INTEGER -> BigInteger.class;
            case DURATION -> Duration.class;
            case LOCAL_DATE -> LocalDate.class;
            case LOCAL_TIME -> LocalTime.class;
            case LOCAL_DATE_TIME -> LocalDateTime.class;
            case OFFSET_DATE_TIME -> OffsetDateTime.class;
            case ZONED_DATE_TIME -> ZonedDateTime.class;
            case URI -> URI.class;
            case YEAR -> Year.class;
            case YEAR_MONTH -> YearMonth.class;
            case MONTH_DAY -> MonthDay.class;
            case OFFSET_TIME -> OffsetTime.class;
            case PERIOD -> Period.class;
            case ZONE_ID -> ZoneId.class;
            case ZONE_OFFSET -> ZoneOffset.class;
            case CURRENCY -> Currency.class;
            case LOCALE -> Locale.class;
        };
    }
}
