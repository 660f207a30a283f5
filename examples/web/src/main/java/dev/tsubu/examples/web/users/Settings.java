package dev.tsubu.examples.web.users;

import dev.tsubu.examples.web.api.Require;
import org.jspecify.annotations.Nullable;

/** What users say about themselves. */
record Settings(
        String email,
        String username,
        @Nullable String bio,
        @Nullable String image) {
    Settings {
        Email.check(email);
        Require.text("username", username, 40);
        Require.that(username.matches("\\w[\\w.-]*"), "username", "is invalid");
        bio = Require.optionalText("bio", bio, 1_000);
        image = Require.optionalText("image", image, 500);
        Require.that(image == null || image.matches("https?://\\S+"), "image", "must be an http or https URL");
    }

    static Settings of(User user) {
        return new Settings(user.email(), user.username(), user.bio(), user.image());
    }

    UserTable.Builder applyTo(UserTable.Builder user) {
        return user.email(email).username(username).bio(bio).image(image);
    }
}
