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
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.UUID;

/** The Java type of each scalar. */
public final class Scalars {
    private Scalars() {}

    /** Returns the reference type: a box, for a primitive. */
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
            case INSTANT -> Instant.class;
            case BIG_DECIMAL -> BigDecimal.class;
            case BIG_INTEGER -> BigInteger.class;
            case DURATION -> Duration.class;
            case LOCAL_DATE -> LocalDate.class;
            case LOCAL_TIME -> LocalTime.class;
            case LOCAL_DATE_TIME -> LocalDateTime.class;
            case OFFSET_DATE_TIME -> OffsetDateTime.class;
            case ZONED_DATE_TIME -> ZonedDateTime.class;
            case URI -> URI.class;
        };
    }
}
