package dev.tsubu.examples.web.profiles;

import dev.tsubu.examples.web.users.User;
import org.jspecify.annotations.Nullable;

/** A user, as one reader sees them. */
public record Profile(
        String username, @Nullable String bio, @Nullable String image, boolean following) {
    public static Profile of(User user, boolean following) {
        return new Profile(user.username(), user.bio(), user.image(), following);
    }
}
