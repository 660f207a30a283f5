package dev.tsubu.spi;

import java.time.Year;
import java.time.YearMonth;
import java.time.format.DateTimeFormatter;
import java.util.IllformedLocaleException;
import java.util.Locale;

/** The stored text of the JDK's types whose own {@code toString} and {@code parse} do not reverse each other. */
public final class ValueText {
    private static final DateTimeFormatter YEAR_MONTH = DateTimeFormatter.ofPattern("uuuu-MM", Locale.ROOT);

    private ValueText() {}

    /** Reverses {@link Year#toString()}, for years of any number of digits. */
    public static Year parseYear(String text) {
        return Year.of(Integer.parseInt(text));
    }

    /** Returns the text that {@link YearMonth#parse} reads, which has a plus sign before a year past 9999. */
    public static String ofYearMonth(YearMonth value) {
        return YEAR_MONTH.format(value);
    }

    /**
     * Returns a locale's language tag.
     *
     * @throws IllegalArgumentException if the tag would read as another locale
     */
    public static String ofLocale(Locale value, String column) {
        String tag = value.toLanguageTag();
        if (!Locale.forLanguageTag(tag).equals(value)) {
            throw new IllegalArgumentException("Cannot encode " + column
                    + ": no language tag stands for this Locale. Make it with Locale.forLanguageTag");
        }
        return tag;
    }

    /**
     * Reads a language tag.
     *
     * @throws IllegalArgumentException if it is malformed
     */
    public static Locale parseLocale(String tag) {
        try {
            // Only the builder refuses a bad tag; forLanguageTag drops what it cannot read.
            new Locale.Builder().setLanguageTag(tag);
        } catch (IllformedLocaleException e) {
            throw new IllegalArgumentException("not a language tag", e);
        }
        return Locale.forLanguageTag(tag);
    }
}
