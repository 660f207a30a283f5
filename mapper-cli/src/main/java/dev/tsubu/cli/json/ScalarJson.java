package dev.tsubu.cli.json;

import dev.tsubu.internal.msgpack.RawValue;
import dev.tsubu.internal.msgpack.ValueKind;
import dev.tsubu.internal.schema.ScalarText;
import dev.tsubu.internal.schema.StoredType.Scalar;
import java.math.BigDecimal;
import java.net.URI;
import java.util.Base64;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The JSON that one would write by hand for a scalar of a known type. */
public final class ScalarJson {
    private static final Set<String> NOT_FINITE = Set.of("NaN", "Infinity", "-Infinity");
    // Java would also read 1d and 0x1p3.
    private static final Pattern DECIMAL = Pattern.compile("[+-]?(\\d++\\.?\\d*+|\\.\\d++)([eE][+-]?\\d++)?");

    private ScalarJson() {}

    /** Returns the value's JSON, or null if it is not of that type or its JSON would be stored as other bytes. */
    static @Nullable Json toJson(Scalar type, RawValue value) {
        if (type == Scalar.BYTES) {
            byte[] bytes = value.kind() == ValueKind.BINARY ? value.reader().readBytes() : null;
            return bytes != null && binary(bytes).equals(value)
                    ? new Json.Text(Base64.getEncoder().encodeToString(bytes))
                    : null;
        }
        return ScalarText.print(type, value)
                .filter(text -> ScalarText.parse(type, text).equals(Optional.of(value)))
                .map(text -> fromText(type, text))
                .orElse(null);
    }

    static RawValue toValue(Scalar type, Json json) {
        String text = textOf(type, json);
        Optional<RawValue> value =
                text == null ? Optional.empty() : type == Scalar.BYTES ? base64(text) : ScalarText.parse(type, text);
        return value.orElseThrow(() -> BadValue.expected(describe(type), json));
    }

    /** Returns the JSON value that has this text, as the name of a member has it. */
    static Json fromText(Scalar type, String text) {
        return switch (type) {
            case BOOLEAN -> new Json.Literal(text);
            case BYTE, SHORT, INT, LONG, FLOAT, DOUBLE ->
                NOT_FINITE.contains(text) ? new Json.Text(text) : new Json.Num(text);
            default -> new Json.Text(text);
        };
    }

    public static String describe(Scalar type) {
        return switch (type) {
            case BOOLEAN -> "true or false";
            case BYTE -> "a whole number from -128 to 127";
            case SHORT -> "a whole number from -32768 to 32767";
            case INT -> "a whole number of 32 bits";
            case LONG -> "a whole number of 64 bits";
            case FLOAT -> "a number that fits a float";
            case DOUBLE -> "a number that fits a double";
            case CHAR -> "a string of one character";
            case STRING -> "a string of valid Unicode";
            case BYTES -> "bytes in Base64";
            case UUID -> "a UUID such as \"123e4567-e89b-12d3-a456-426614174000\"";
            case INSTANT, DATE -> "a time with its offset from UTC, such as \"2026-01-31T09:30:00Z\"";
            case BIG_DECIMAL -> "a decimal number";
            case BIG_INTEGER -> "a whole number";
            case DURATION -> "a duration such as \"PT1H30M\"";
            case LOCAL_DATE -> "a date such as \"2026-01-31\"";
            case LOCAL_TIME -> "a time of day such as \"09:30\"";
            case LOCAL_DATE_TIME -> "a date and time such as \"2026-01-31T09:30\"";
            case OFFSET_DATE_TIME -> "a time with an offset such as \"2026-01-31T09:30+09:00\"";
            case ZONED_DATE_TIME -> "a time with a zone such as \"2026-01-31T09:30+09:00[Asia/Tokyo]\"";
            case URI -> "a URI";
            case YEAR -> "a year such as \"2026\"";
            case YEAR_MONTH -> "a month such as \"2026-01\"";
            case MONTH_DAY -> "a day of the year such as \"--01-31\"";
            case OFFSET_TIME -> "a time of day with an offset such as \"09:30+09:00\"";
            case PERIOD -> "a period such as \"P1Y6M\"";
            case ZONE_ID -> "a time zone such as \"Asia/Tokyo\"";
            case ZONE_OFFSET -> "an offset such as \"+09:00\"";
            case CURRENCY -> "a currency code such as \"JPY\"";
            case LOCALE -> "a language tag such as \"ja-JP\"";
        };
    }

    private static @Nullable String textOf(Scalar type, Json json) {
        String string = json instanceof Json.Text text ? Spellings.standard(type, text.value()) : null;
        String number = json instanceof Json.Num num ? num.text() : null;
        return switch (type) {
            case BOOLEAN -> json instanceof Json.Literal literal ? literal.text() : string;
            case BYTE, SHORT, INT, LONG -> number == null ? string : whole(number);
            case FLOAT, DOUBLE -> string != null && isFloating(string) ? string : number;
            case BIG_DECIMAL, BIG_INTEGER, YEAR -> string == null ? number : string;
            default -> string;
        };
    }

    private static boolean isFloating(String text) {
        return NOT_FINITE.contains(text) || DECIMAL.matcher(text).matches();
    }

    // Tools that have only doubles write 30 as 30.0 or 3e1. Past 2^53 such a number has lost digits.
    private static @Nullable String whole(String number) {
        if (new Json.Num(number).isInteger()) {
            return number;
        }
        try {
            long value = new BigDecimal(number).longValueExact();
            return value > -(1L << 53) && value < 1L << 53 ? Long.toString(value) : null;
        } catch (ArithmeticException | NumberFormatException notWhole) {
            return null;
        }
    }

    private static Optional<RawValue> base64(String text) {
        try {
            return Optional.of(binary(Base64.getDecoder().decode(text)));
        } catch (IllegalArgumentException malformed) {
            return Optional.empty();
        }
    }

    private static RawValue binary(byte[] bytes) {
        return RawValue.written(out -> out.writeBytes(bytes));
    }
}
