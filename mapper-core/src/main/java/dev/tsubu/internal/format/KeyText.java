package dev.tsubu.internal.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.HexFormat;

/** The percent-encoding that keeps text inside its part of a key. */
public final class KeyText {
    private static final HexFormat HEX = HexFormat.of().withUpperCase();

    private KeyText() {}

    public static String escape(String part) {
        int clean = 0;
        while (clean < part.length() && !needsEscape(part.charAt(clean))) {
            clean++;
        }
        if (clean == part.length()) {
            return part;
        }
        StringBuilder escaped = new StringBuilder(part.length() + 16).append(part, 0, clean);
        for (int i = clean; i < part.length(); i++) {
            char c = part.charAt(i);
            if (needsEscape(c)) {
                HEX.toHexDigits(escaped.append('%'), (byte) c);
            } else {
                escaped.append(c);
            }
        }
        return escaped.toString();
    }

    /** Reverses {@link #escape}, or throws {@link IllegalArgumentException} if that never gives this text. */
    static String unescape(String escaped) {
        String part = escaped.indexOf('%') < 0 ? escaped : URLDecoder.decode(escaped.replace("+", "%2B"), UTF_8);
        if (!escape(part).equals(escaped)) {
            throw new IllegalArgumentException("not an escaped key part");
        }
        return part;
    }

    /** Returns whether a character would end a key in the memcached protocol, or is invisible. */
    public static boolean isSpaceOrControl(int c) {
        return c <= ' ' || c == 0x7f;
    }

    /** Returns whether the text has no unpaired surrogate, which UTF-8 would turn into {@code ?}. */
    public static boolean isWellFormed(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (Character.isSurrogate(c) && (++i == text.length() || !Character.isSurrogatePair(c, text.charAt(i)))) {
                return false;
            }
        }
        return true;
    }

    // A brace would make a Redis Cluster hash tag, and put every row that has it on one node.
    private static boolean needsEscape(char c) {
        return isSpaceOrControl(c) || c == '%' || c == ':' || c == '{';
    }
}
