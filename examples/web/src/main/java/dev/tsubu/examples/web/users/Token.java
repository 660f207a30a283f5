package dev.tsubu.examples.web.users;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tsubu.examples.web.api.ApiException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The secret of a login. Clients send it as {@code Authorization: Token ...}. */
record Token(String text) {
    private static final String SCHEME = "Token ";

    static Token random() {
        return new Token(UUID.randomUUID().toString());
    }

    static Token in(@Nullable String authorization) {
        if (authorization == null || !authorization.startsWith(SCHEME)) {
            throw ApiException.unauthorized("token", "is missing");
        }
        return new Token(authorization.substring(SCHEME.length()));
    }

    String hash() {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK has SHA-256", e);
        }
    }

    @Override
    public String toString() {
        return "Token";
    }
}
