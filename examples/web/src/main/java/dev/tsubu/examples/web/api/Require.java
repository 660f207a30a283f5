package dev.tsubu.examples.web.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;

/** Checks of what a client sent. Each throws an {@link ApiException} that names the field. */
public final class Require {
    private Require() {}

    public static void text(String field, @Nullable String value, int maxLength) {
        if (value == null || value.isBlank()) {
            throw ApiException.invalid(field, "can't be blank");
        }
        if (value.length() > maxLength) {
            throw ApiException.invalid(field, "is too long (at most " + maxLength + " characters)");
        }
        // JSON can spell half of a surrogate pair, which is no text.
        that(UTF_8.newEncoder().canEncode(value), field, "is invalid");
    }

    /** Returns the text, or null if it is blank. */
    public static @Nullable String optionalText(String field, @Nullable String value, int maxLength) {
        if (value == null || value.isBlank()) {
            return null;
        }
        text(field, value, maxLength);
        return value;
    }

    public static void that(boolean holds, String field, String problem) {
        if (!holds) {
            throw ApiException.invalid(field, problem);
        }
    }
}
