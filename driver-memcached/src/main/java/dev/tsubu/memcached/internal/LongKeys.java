package dev.tsubu.memcached.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** Fits a key into memcached's 250 bytes. The result is part of the stored format. */
final class LongKeys {
    private static final int LIMIT = 250;
    private static final int KEPT = 184;

    private LongKeys() {}

    /** Returns the key itself if it fits, else its start, {@code %~} and the SHA-256 of the whole in hex. */
    static byte[] shorten(byte[] key) {
        if (key.length <= LIMIT) {
            return key;
        }
        int kept = KEPT;
        while ((key[kept] & 0xc0) == 0x80) {
            kept--;
        }
        try {
            byte[] digest = MessageDigest.getInstance("SHA-256").digest(key);
            return (new String(key, 0, kept, UTF_8) + "%~" + HexFormat.of().formatHex(digest)).getBytes(UTF_8);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every Java platform has SHA-256", e);
        }
    }
}
