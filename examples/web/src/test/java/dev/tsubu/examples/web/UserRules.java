package dev.tsubu.examples.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Registering, logging in, settings and profiles. */
abstract class UserRules {
    private final Blog blog;
    private final Client guest;

    UserRules(Blog blog) {
        this.blog = blog;
        this.guest = blog.guest();
    }

    @Test
    void loginLastsUntilLogout() {
        Client registered = blog.regulars().get(0);
        String email = registered.name() + "@EXAMPLE.com";
        guest.logIn(email, "wrong password").expectError(401, "credentials", "invalid");
        guest.logIn("nobody@example.com", Client.PASSWORD).expectError(401, "credentials", "invalid");
        Client ada = guest.loggedInBy(guest.logIn(email, Client.PASSWORD).expect(200));
        assertThat(ada.get("/api/user").json().get("user").propertyNames())
                .containsExactlyInAnyOrder("email", "token", "username", "bio", "image");

        ada.delete("/api/users/login").expect(204);

        ada.get("/api/user").expectError(401, "token", "is invalid");
        guest.get("/api/user").expectError(401, "token", "is missing");
        registered.get("/api/user").expect(200);
    }

    @Test
    void newPasswordEndsTheOtherLogins() {
        Client here = blog.newUser();
        String email = here.name() + "@example.com";
        Client elsewhere = guest.loggedInBy(guest.logIn(email, Client.PASSWORD));

        here.put("/api/user", "user", Map.of("password", "battery staple")).expect(200);

        here.get("/api/user").expect(200);
        elsewhere.get("/api/user").expect(401);
        elsewhere.put("/api/user", "user", Map.of("bio", "Mine now")).expect(401);
        guest.logIn(email, "battery staple").expect(200);
    }

    @Test
    void settingsChangeOnlyWhatIsSentAndStayUnique() {
        Client ada = blog.newUser();
        String taken = blog.regulars().get(0).name().toUpperCase(Locale.ROOT);
        String name = blog.newName();
        String article = ada.publish("Notes");

        ada.put("/api/user", "user", Map.of("bio", "Tea", "image", "https://example.com/a.png"))
                .expect(200);
        ada.put("/api/user", "user", Map.of("username", taken)).expectError(409, "username", "has already");
        ada.put("/api/user", "user", Map.of("email", taken + "@example.com")).expectError(409, "email", "has already");
        ada.put("/api/user", "user", Map.of("username", name)).expect(200);
        Reply cleared = ada.put("/api/user", "user", Collections.singletonMap("image", null));

        assertThat(cleared.json().at("/user/image").isNull()).isTrue();
        assertThat(guest.get("/api/profiles/" + name).text("/profile/bio")).isEqualTo("Tea");
        assertThat(guest.get(article).text("/article/author/username")).isEqualTo(name);
        guest.get("/api/profiles/" + ada.name()).expectError(404, "profile", "not found");
    }

    @Test
    void followShowsOnlyToTheFollower() {
        Client ada = blog.regulars().get(0);
        String bob = "/api/profiles/" + blog.regulars().get(1).name();

        assertThat(ada.post(bob + "/follow").text("/profile/following")).isEqualTo("true");
        assertThat(ada.get(bob).text("/profile/following")).isEqualTo("true");
        assertThat(guest.get(bob).text("/profile/following")).isEqualTo("false");
        assertThat(blog.regulars().get(2).get(bob).text("/profile/following")).isEqualTo("false");

        ada.delete(bob + "/follow").expect(200);

        assertThat(ada.get(bob).text("/profile/following")).isEqualTo("false");
        ada.post("/api/profiles/" + ada.name() + "/follow").expectError(422, "profile", "is your own");
        guest.post(bob + "/follow").expect(401);
    }
}
