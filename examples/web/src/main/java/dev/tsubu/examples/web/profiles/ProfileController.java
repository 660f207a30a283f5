package dev.tsubu.examples.web.profiles;

import dev.tsubu.examples.web.users.User;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/profiles/{username}")
class ProfileController {
    private final Profiles profiles;

    ProfileController(Profiles profiles) {
        this.profiles = profiles;
    }

    @GetMapping
    Map<String, Profile> get(@Nullable User me, @PathVariable String username) {
        return Map.of("profile", profiles.get(username, me));
    }

    @PostMapping("/follow")
    Map<String, Profile> follow(User me, @PathVariable String username) {
        return Map.of("profile", profiles.follow(username, me));
    }

    @DeleteMapping("/follow")
    Map<String, Profile> unfollow(User me, @PathVariable String username) {
        return Map.of("profile", profiles.unfollow(username, me));
    }
}
