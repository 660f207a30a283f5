package dev.tsubu.examples.web.users;

import dev.tsubu.examples.web.api.Form;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

@RestController
@RequestMapping("/api")
class UserController {
    private final Users users;

    UserController(Users users) {
        this.users = users;
    }

    @PostMapping("/users")
    @ResponseStatus(HttpStatus.CREATED)
    Map<String, Account> register(@RequestBody JsonNode request) {
        Form form = new Form(request, "user");
        Token token = Token.random();
        return reply(users.register(form.as(Settings.class), form.as(Password.class), token), token);
    }

    @PostMapping("/users/login")
    Map<String, Account> logIn(@RequestBody JsonNode request) {
        Form form = new Form(request, "user");
        Token token = Token.random();
        return reply(users.logIn(form.as(Email.class), form.as(Password.class), token), token);
    }

    @DeleteMapping("/users/login")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void logOut(Token token) {
        users.logOut(token);
    }

    @GetMapping("/user")
    Map<String, Account> current(User me, Token token) {
        return reply(me, token);
    }

    @PutMapping("/user")
    Map<String, Account> update(Token token, @RequestBody JsonNode request) {
        Form form = new Form(request, "user");
        Password password = form.has("password") ? form.as(Password.class) : null;
        return reply(users.update(token, old -> form.over(old, Settings.class), password), token);
    }

    private static Map<String, Account> reply(User user, Token token) {
        return Map.of("user", new Account(user.email(), token.text(), user.username(), user.bio(), user.image()));
    }

    record Account(
            String email,
            String token,
            String username,
            @Nullable String bio,
            @Nullable String image) {}
}
