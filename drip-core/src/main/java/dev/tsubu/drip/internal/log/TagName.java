package dev.tsubu.drip.internal.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;

/**
 * A tag's UTF-8, packed into big-endian ints and padded with zeros. Comparing the words unsigned, and then the lengths,
 * gives code point order.
 */
@SuppressWarnings("ArrayRecordComponent") // Compared only by TagTable.
record TagName(int[] words, int length) {
    static TagName of(String tag) {
        byte[] bytes = tag.getBytes(UTF_8);
        return of(bytes, 0, bytes.length);
    }

    static TagName of(byte[] bytes, int start, int length) {
        int[] words = new int[wordCount(length)];
        for (int i = 0; i < length; i++) {
            words[i >> 2] |= Byte.toUnsignedInt(bytes[start + i]) << (24 - 8 * (i & 3));
        }
        return new TagName(words, length);
    }

    static int wordCount(int length) {
        return (length + Integer.BYTES - 1) / Integer.BYTES;
    }

    String text() {
        ByteBuffer bytes = ByteBuffer.allocate(words.length * Integer.BYTES);
        bytes.asIntBuffer().put(words);
        return new String(bytes.array(), 0, length, UTF_8);
    }
}
