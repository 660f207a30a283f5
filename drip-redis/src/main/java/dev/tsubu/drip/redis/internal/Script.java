package dev.tsubu.drip.redis.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Objects;

/** The Lua scripts: each is {@code prelude.lua} and the resource of its own name. */
enum Script {
    APPEND,
    FETCH,
    READ,
    BEFORE,
    NEWEST,
    NEWEST_KEYS,
    SCAN,
    ADJACENT_TAG,
    BOUNDS,
    WRITTEN,
    DROP,
    RAISE;

    private final String source =
            load("prelude") + load(name().toLowerCase(Locale.ROOT).replace('_', '-'));
    private final String sha = sha1(source);

    String source() {
        return source;
    }

    String sha() {
        return sha;
    }

    boolean changesStream() {
        return this == APPEND || this == DROP || this == RAISE;
    }

    private static String load(String name) {
        try (InputStream in = Objects.requireNonNull(Script.class.getResourceAsStream(name + ".lua"), name)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String sha1(String text) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-1").digest(text.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every Java runtime has SHA-1", e);
        }
    }
}
