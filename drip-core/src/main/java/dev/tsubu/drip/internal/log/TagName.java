package dev.tsubu.drip.internal.log;

import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * A tag's UTF-8, packed into big-endian words that each fill one of the {@link Cells}, and padded with zeros. Comparing
 * the words, and then the lengths, gives code point order.
 */
@SuppressWarnings("ArrayRecordComponent") // Compared only by TagTable.
record TagName(long[] words, int length) {
    private static final int WORD_BYTES = 6;

    static TagName of(String tag) {
        byte[] bytes = tag.getBytes(UTF_8);
        return of(bytes, 0, bytes.length);
    }

    static TagName of(byte[] bytes, int start, int length) {
        long[] words = new long[wordCount(length)];
        for (int i = 0; i < words.length; i++) {
            long word = 0;
            for (int at = i * WORD_BYTES; at < (i + 1) * WORD_BYTES; at++) {
                word = word << Byte.SIZE | (at < length ? Byte.toUnsignedLong(bytes[start + at]) : 0);
            }
            words[i] = word;
        }
        return new TagName(words, length);
    }

    static int wordCount(int length) {
        return (length + WORD_BYTES - 1) / WORD_BYTES;
    }

    String text() {
        byte[] bytes = new byte[length];
        for (int i = 0; i < length; i++) {
            bytes[i] = (byte) (words[i / WORD_BYTES] >>> (Byte.SIZE * (WORD_BYTES - 1 - i % WORD_BYTES)));
        }
        return new String(bytes, UTF_8);
    }
}
