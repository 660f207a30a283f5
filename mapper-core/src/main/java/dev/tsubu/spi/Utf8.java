package dev.tsubu.spi;

/** Encodes and inspects text in place. The JDK's encoders allocate, and {@code getBytes} turns an unpaired surrogate into "?". */
final class Utf8 {
    private Utf8() {}

    /** Returns true only for ASCII, and for nearly all that has up to 32 bytes. A loop would cost more than it saves. */
    static boolean isShortAscii(byte[] bytes, int from, int length) {
        int end = from + length;
        if (length > 32 || bytes.length < 8) {
            return false;
        }
        long bits;
        if (length < 8) {
            int at = Math.min(from, bytes.length - 8);
            bits = (word(bytes, at) << (8 * (from - at))) & ~(-1L >>> (8 * length));
        } else {
            int last = end - 8;
            bits = word(bytes, from) | word(bytes, last);
            if (length > 16) {
                bits |= word(bytes, from + 8) | word(bytes, last - 8);
            }
        }
        return (bits & 0x8080808080808080L) == 0;
    }

    private static long word(byte[] bytes, int at) {
        return (long) Pack.LONG.get(bytes, at);
    }

    /** Returns the bytes that {@code text} takes. */
    static long length(String text) {
        long length = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            length += c < 0x80 ? 1 : c < 0x800 || Character.isSurrogate(c) ? 2 : 3;
        }
        return length;
    }

    /** Writes text and returns the index after it, or -1 if it holds an unpaired surrogate. */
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
            } else if (i + 1 == text.length() || !Character.isSurrogatePair(c, text.charAt(i + 1))) {
                return -1;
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
