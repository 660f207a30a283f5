package dev.tsubu.redis.client.internal;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** A Lua script, which the server knows by its digest once it has run it. */
public final class Script {
    private final byte[] source;
    private final byte[] digest;

    public Script(String lua) {
        source = Command.bytes(lua);
        try {
            digest = Command.bytes(
                    HexFormat.of().formatHex(MessageDigest.getInstance("SHA-1").digest(source)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every Java platform has SHA-1", e);
        }
    }

    byte[] source() {
        return source;
    }

    byte[] digest() {
        return digest;
    }
}
