package dev.tsubu.processor.internal.read;

import java.util.Locale;
import java.util.regex.Pattern;

/** The stored name that follows from a Java name. Stored rows depend on this rule, so it never changes. */
final class SnakeCase {
    // A word starts at a capital after a small letter or a digit, and at the last capital of an acronym.
    private static final Pattern WORD_START =
            Pattern.compile("(?<=[\\p{Ll}\\p{Nd}])(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll})");

    private SnakeCase() {}

    static String of(CharSequence javaName) {
        return WORD_START.matcher(javaName).replaceAll("_").toLowerCase(Locale.ROOT);
    }
}
