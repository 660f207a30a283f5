package dev.tsubu.examples.web.users;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tsubu.examples.web.api.Require;
import org.springframework.security.crypto.bcrypt.BCrypt;

/** The password in a request. */
record Password(String password) {
    // BCrypt takes no more.
    private static final int MAX_BYTES = 72;

    Password {
        Require.text("password", password, MAX_BYTES);
        Require.that(password.getBytes(UTF_8).length <= MAX_BYTES, "password", "is too long (at most 72 bytes)");
    }

    /** Returns what to store for a new password. */
    String hash() {
        Require.that(password.length() >= 8, "password", "is too short (at least 8 characters)");
        return BCrypt.hashpw(password, BCrypt.gensalt());
    }

    boolean opens(User user) {
        return BCrypt.checkpw(password, user.passwordHash());
    }

    @Override
    public String toString() {
        return "Password";
    }
}
