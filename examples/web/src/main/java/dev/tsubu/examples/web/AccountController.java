package dev.tsubu.examples.web;

import java.util.UUID;
import org.springframework.http.HttpStatus;
import org.springframework.security.crypto.bcrypt.BCrypt;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ResponseStatusException;

@RestController
class AccountController {
    private static final String TOKEN = "Login-Token";

    private final AccountTable accounts;
    private final LoginTable logins;

    AccountController(AccountTable accounts, LoginTable logins) {
        this.accounts = accounts;
        this.logins = logins;
    }

    @PostMapping("/accounts")
    @ResponseStatus(HttpStatus.CREATED)
    Profile signUp(@RequestBody Credentials request) {
        String hash = BCrypt.hashpw(request.password(), BCrypt.gensalt());
        return Profile.of(accounts.insert(new Account(UUID.randomUUID(), request.email(), hash)));
    }

    @PostMapping("/login")
    Login logIn(@RequestBody Credentials request) {
        Account account = accounts.findByEmail(request.email())
                .filter(found -> BCrypt.checkpw(request.password(), found.passwordHash()))
                .orElseThrow(() -> new ResponseStatusException(HttpStatus.UNAUTHORIZED, "Wrong email or password"));
        return logins.put(new Login(UUID.randomUUID(), account.id()));
    }

    @GetMapping("/me")
    Profile me(@RequestHeader(TOKEN) UUID token) {
        return logins.getAndTouch(token)
                .flatMap(login -> accounts.get(login.accountId()))
                .map(Profile::of)
                .orElseThrow(() -> new ResponseStatusException(HttpStatus.UNAUTHORIZED, "Not logged in"));
    }

    @DeleteMapping("/login")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void logOut(@RequestHeader(TOKEN) UUID token) {
        logins.delete(token);
    }

    record Profile(UUID id, String email) {
        static Profile of(Account account) {
            return new Profile(account.id(), account.email());
        }
    }
}
