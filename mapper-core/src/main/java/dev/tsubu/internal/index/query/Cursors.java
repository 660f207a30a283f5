package dev.tsubu.internal.index.query;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.zip.CRC32;

/** A position in one ordered set as text, with a checksum that tells a damaged cursor or another query's. */
final class Cursors {
    private static final int LONGEST = 16_384;

    private Cursors() {}

    static String encode(byte[] set, byte[] position) {
        CRC32 checksum = new CRC32();
        checksum.update(set);
        checksum.update(position);
        ByteBuffer cursor = ByteBuffer.allocate(position.length + Integer.BYTES);
        cursor.put(position).putInt((int) checksum.getValue());
        return Base64.getUrlEncoder().withoutPadding().encodeToString(cursor.array());
    }

    static byte[] decode(byte[] set, String cursor) {
        if (cursor.length() <= LONGEST && cursor.length() % 4 != 1 && cursor.matches("[\\w-]{8,}")) {
            byte[] bytes = Base64.getUrlDecoder().decode(cursor);
            byte[] position = Arrays.copyOf(bytes, bytes.length - Integer.BYTES);
            if (encode(set, position).equals(cursor)) {
                return position;
            }
        }
        throw new IllegalArgumentException(
                "The cursor is not one that a page of this index and value gave. Pass null for the first page");
    }
}
