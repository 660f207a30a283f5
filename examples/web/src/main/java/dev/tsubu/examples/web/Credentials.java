package dev.tsubu.examples.web;

import static java.nio.charset.StandardCharsets.UTF_8;

/** The body of a request to sign up or log in. */
record Credentials(String email, String password) {
    // BCrypt takes no more.
    private static final int MAX_PASSWORD_BYTES = 72;

    Credentials {
        if (email == null || email.length() > 254 || !email.matches("[^@\\s\\p{C}]+@[^@\\s\\p{C}]+")) {
            throw new IllegalArgumentException("email must be an address such as ada@example.com");
        }
        if (password == null || password.isEmpty() || password.getBytes(UTF_8).length > MAX_PASSWORD_BYTES) {
            throw new IllegalArgumentException("password must be 1 to " + MAX_PASSWORD_BYTES + " bytes");
        }
    }

    @Override
    public String toString() {
        return "Credentials";
    }
}
