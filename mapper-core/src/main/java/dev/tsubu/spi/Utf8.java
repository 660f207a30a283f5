package dev.tsubu.spi;

/** Encodes text in place. The JDK's encoders allocate, and {@code getBytes} turns an unpaired surrogate into "?". */
final class Utf8 {
    private Utf8() {}

    /** Returns the bytes that {@code text} takes, or -1 if it holds an unpaired surrogate. */
    static long length(String text) {
        int chars = text.length();
        long length = chars;
        for (int i = 0; i < chars; i++) {
            char c = text.charAt(i);
            if (c < 0x800) {
                length += c < 0x80 ? 0 : 1;
                continue;
            }
            length += 2;
            if (Character.isSurrogate(c)) {
                i++;
                if (i == chars || !Character.isSurrogatePair(c, text.charAt(i))) {
                    return -1;
                }
            }
        }
        return length;
    }

    /** Writes text that has a {@link #length}, and returns the index after it. */
    static int put(byte[] bytes, int start, String text) {
        int at = start;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c < 0x80) {
                bytes[at++] = (byte) c;
            } else if (c < 0x800) {
                bytes[at++] = (byte) (0xc0 | c >> 6);
                bytes[at++] = continuation(c);
            } else if (!Character.isSurrogate(c)) {
                bytes[at++] = (byte) (0xe0 | c >> 12);
                bytes[at++] = continuation(c >> 6);
                bytes[at++] = continuation(c);
            } else {
                int codePoint = Character.toCodePoint(c, text.charAt(++i));
                bytes[at++] = (byte) (0xf0 | codePoint >> 18);
                bytes[at++] = continuation(codePoint >> 12);
                bytes[at++] = continuation(codePoint >> 6);
                bytes[at++] = continuation(codePoint);
            }
        }
        return at;
    }

    private static byte continuation(int bits) {
        return (byte) (0x80 | (bits & 0x3f));
    }
}
