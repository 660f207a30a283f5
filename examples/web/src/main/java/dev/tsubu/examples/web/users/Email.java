package dev.tsubu.examples.web.users;

import dev.tsubu.examples.web.api.Require;

/** The email address in a request. */
record Email(String email) {
    Email {
        check(email);
    }

    static void check(String email) {
        Require.text("email", email, 254);
        Require.that(email.matches("[^@\\s\\p{C}]+@[^@\\s\\p{C}]+"), "email", "is invalid");
    }
}
