package dev.tsubu.redis.internal;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** A Lua script. Each writes once, as its last step, so an error means that nothing was changed. */
final class Script {
    /** Takes the expected value, then the arguments of SET after the key. */
    static final Script COMPARE_AND_SET = new Script("""
            if redis.call('GET', KEYS[1]) ~= ARGV[1] then return 0 end
            redis.call('SET', KEYS[1], unpack(ARGV, 2))
            return 1""");

    /** Takes the expected value. */
    static final Script COMPARE_AND_DELETE = new Script("""
            if redis.call('GET', KEYS[1]) ~= ARGV[1] then return 0 end
            return redis.call('DEL', KEYS[1])""");

    private final byte[] source;
    private final byte[] digest;

    private Script(String lua) {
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
