package dev.tsubu.redis.client.internal;

import java.util.regex.Pattern;

/** An error that the server answered with, in the same words on every version of Redis. */
public final class ErrorReply {
    /** Redis 6 puts this before the error of a command that a script called. */
    private static final Pattern SCRIPT_PREFIX =
            Pattern.compile("^ERR Error running script \\(call to \\w+\\): (?:@user_script: ?\\d+: )+-?");
    /** Redis 7 puts this after it. */
    private static final Pattern SCRIPT_SUFFIX = Pattern.compile(" script: \\p{XDigit}{40}.*");
    /** Redis repeats keys, values and passwords in quotation marks. */
    private static final Pattern QUOTATION = Pattern.compile("(?s)(?<!\\w)['`\"].*");

    /** Inside a script, Redis 6 and 7.0 have one wording and later versions another, and neither has the code. */
    private static final Pattern DENIAL =
            Pattern.compile("NOPERM|(?:ERR )?(?:The user executing the script can't|ACL failure in script)");

    private final String text;

    ErrorReply(String line) {
        text = SCRIPT_SUFFIX
                .matcher(SCRIPT_PREFIX.matcher(line).replaceFirst(""))
                .replaceFirst("");
    }

    /** Returns the first word, such as {@code READONLY}. */
    public String code() {
        return text.split(" ", 2)[0];
    }

    /** Returns whether the user lacks a permission. */
    public boolean isDenial() {
        return DENIAL.matcher(text).lookingAt();
    }

    /** Returns the text up to its first quotation, which is safe to log. */
    @Override
    public String toString() {
        return QUOTATION.matcher(text).replaceFirst("...");
    }
}
