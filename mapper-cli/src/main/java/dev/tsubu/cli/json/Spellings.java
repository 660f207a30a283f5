package dev.tsubu.cli.json;

import static java.util.Objects.requireNonNullElse;

import dev.tsubu.internal.schema.StoredType.Scalar;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Turns the ways in which databases, spreadsheets and people write a value into the standard one. It takes only what
 * has one meaning: not {@code 1,234}, not {@code 01/02/2024}, and no time without an offset for an instant.
 */
public final class Spellings {
    private static final Pattern DATE_TIME = Pattern.compile(
            "(?i)(\\d{4}-\\d\\d-\\d\\d)[ T](\\d\\d:\\d\\d)(:\\d\\d(?:\\.\\d+)?)? ?(?:(Z|UTC|GMT)|([+-]\\d\\d):?(\\d\\d)?)?(\\[.+])?");
    private static final Pattern SCIENTIFIC = Pattern.compile("-?\\d(\\.\\d{1,18})?[eE]\\+?\\d\\d?");

    private Spellings() {}

    /** Returns the standard text of a value of this type. What it does not recognise, it leaves for the type to refuse. */
    public static String standard(Scalar type, String text) {
        return switch (type) {
            case BOOLEAN -> text.strip().toLowerCase(Locale.ROOT);
            case BYTE, SHORT, INT, LONG -> whole(text.strip());
            case INSTANT, DATE, LOCAL_DATE_TIME, OFFSET_DATE_TIME, ZONED_DATE_TIME -> dateTime(text.strip());
            case STRING, CHAR -> text;
            default -> text.strip();
        };
    }

    // Not 1.000, which is a thousand in German, nor 1.23457E+11, which is how a spreadsheet rounds a long number.
    private static String whole(String number) {
        if (SCIENTIFIC.matcher(number).matches() && new BigDecimal(number).scale() == 0) {
            return new BigDecimal(number).toPlainString();
        }
        return number.replaceFirst("(?<=\\d)\\.00?$", "");
    }

    private static String dateTime(String text) {
        Matcher parts = DATE_TIME.matcher(text);
        if (!parts.matches()) {
            return text;
        }
        String offset = parts.group(5) == null
                ? parts.group(4) == null ? "" : "Z"
                : parts.group(5) + ":" + requireNonNullElse(parts.group(6), "00");
        return parts.group(1) + "T" + parts.group(2) + requireNonNullElse(parts.group(3), ":00") + offset
                + requireNonNullElse(parts.group(7), "");
    }
}
