package dev.tsubu.spi;

import java.time.DateTimeException;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Checks and parses the parts of keys for generated codecs. Each method throws {@link IllegalArgumentException} with a
 * message that names the column, and never holds the key.
 */
public final class KeyParts {
    private KeyParts() {}

    /** Returns the value of a key column, unless it is null. */
    public static <T> T required(@Nullable T part, String column) {
        if (part == null) {
            throw new IllegalArgumentException("The key column " + column + " is null");
        }
        return part;
    }

    /** Checks that a key has {@code count} parts. */
    public static void expect(List<String> parts, int count) {
        if (parts.size() != count) {
            throw new IllegalArgumentException("Expected a key of " + count + " parts, found " + parts.size());
        }
    }

    /** Parses an integer in a range, which must be written as {@link Long#toString(long)} writes it. */
    public static long parseLong(String part, long least, long most, String column) {
        String expected = "a decimal integer of its type";
        long value;
        try {
            value = Long.parseLong(part);
        } catch (NumberFormatException quotesTheKey) {
            throw notCanonical(column, expected);
        }
        if (value < least || value > most || !Long.toString(value).equals(part)) {
            throw notCanonical(column, expected);
        }
        return value;
    }

    /** Parses a UUID, which must be written as {@link UUID#toString()} writes it. */
    public static UUID parseUuid(String part, String column) {
        return parse(part, UUID::fromString, UUID::toString, column, "a canonical UUID");
    }

    /** Parses a boolean, a date or another value, which must be written as {@code printer} writes it. */
    public static <T> T parse(String part, Function<String, T> parser, Function<T, String> printer, String column) {
        return parse(part, parser, printer, column, "the standard text of its type");
    }

    private static <T> T parse(
            String part, Function<String, T> parser, Function<T, String> printer, String column, String expected) {
        T value;
        try {
            value = parser.apply(part);
        } catch (IllegalArgumentException | DateTimeException quotesTheKey) {
            throw notCanonical(column, expected);
        }
        if (!printer.apply(value).equals(part)) {
            throw notCanonical(column, expected);
        }
        return value;
    }

    static IllegalArgumentException notCanonical(String column, String expected) {
        return new IllegalArgumentException("The key column " + column + " is not " + expected);
    }
}
