package dev.tsubu.spring;

import dev.tsubu.spi.ValueText;
import java.math.BigDecimal;
import java.math.BigInteger;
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
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.Base64;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The types that a column can have and that hold no other values, each with text that reads back as the same value. A
 * constant's name is stored in keys and its position in values, so new ones go at the end.
 */
@SuppressWarnings("ImmutableEnumChecker") // The functions have no state.
enum Scalar {
    STRING(String.class, text -> text),
    BYTES(byte[].class, Base64.getUrlDecoder()::decode, Base64.getUrlEncoder()::encodeToString),
    BOOLEAN(Boolean.class, Boolean::valueOf),
    BYTE(Byte.class, Byte::valueOf),
    SHORT(Short.class, Short::valueOf),
    INT(Integer.class, Integer::valueOf),
    LONG(Long.class, Long::valueOf),
    // The decimal text of some numbers differs between versions of Java.
    FLOAT(Float.class, Float::valueOf, Float::toHexString),
    DOUBLE(Double.class, Double::valueOf, Double::toHexString),
    CHAR(Character.class, text -> text.charAt(0)),
    BIG_INTEGER(BigInteger.class, BigInteger::new),
    BIG_DECIMAL(BigDecimal.class, BigDecimal::new),
    UUID(java.util.UUID.class, java.util.UUID::fromString),
    URI(java.net.URI.class, java.net.URI::create),
    CURRENCY(Currency.class, Currency::getInstance),
    LOCALE(Locale.class, ValueText::parseLocale, locale -> ValueText.ofLocale(locale, "a cached key or value")),
    INSTANT(Instant.class, Instant::parse),
    DURATION(Duration.class, Duration::parse),
    PERIOD(Period.class, Period::parse),
    YEAR(Year.class, ValueText::parseYear),
    YEAR_MONTH(YearMonth.class, YearMonth::parse, ValueText::ofYearMonth),
    MONTH_DAY(MonthDay.class, MonthDay::parse),
    LOCAL_DATE(LocalDate.class, LocalDate::parse),
    LOCAL_TIME(LocalTime.class, LocalTime::parse),
    LOCAL_DATE_TIME(LocalDateTime.class, LocalDateTime::parse),
    OFFSET_TIME(OffsetTime.class, OffsetTime::parse),
    OFFSET_DATE_TIME(OffsetDateTime.class, OffsetDateTime::parse),
    ZONED_DATE_TIME(ZonedDateTime.class, ZonedDateTime::parse),
    ZONE_ID(ZoneId.class, ZoneId::of);

    static final List<Scalar> ALL = Arrays.asList(values());

    private final String label = name().toLowerCase(Locale.ROOT);
    private final Class<?> type;
    private final Function<String, ?> parser;
    private final Function<Object, String> printer;

    <T> Scalar(Class<T> type, Function<String, T> parser) {
        this(type, parser, Object::toString);
    }

    <T> Scalar(Class<T> type, Function<String, T> parser, Function<T, String> printer) {
        this.type = type;
        this.parser = parser;
        this.printer = value -> printer.apply(type.cast(value));
    }

    /** Returns the value's scalar, or null if it is none. */
    static @Nullable Scalar of(Object value) {
        // Only the JDK has subclasses of ZoneId. One of BigDecimal would come back as another class.
        Class<?> actual = value instanceof ZoneId ? ZoneId.class : value.getClass();
        for (Scalar scalar : ALL) {
            if (scalar.type == actual) {
                return scalar;
            }
        }
        return null;
    }

    String label() {
        return label;
    }

    String print(Object value) {
        return printer.apply(value);
    }

    Object parse(String text) {
        return parser.apply(text);
    }
}
