package dev.tsubu.examples.web.users;

import dev.tsubu.Mapper;
import dev.tsubu.examples.web.api.ApiException;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Registers users, and logs them in and out. */
@Service
class Users {
    private final Mapper mapper;
    private final UserTable users;
    private final LoginTable logins;

    Users(Mapper mapper, UserTable users, LoginTable logins) {
        this.mapper = mapper;
        this.users = users;
        this.logins = logins;
    }

    /** Of racing calls with one email or name, all but one throw {@code UniqueViolationException}. */
    User register(Settings settings, Password password, Token token) {
        User user = settings.applyTo(UserTable.builder())
                .passwordHash(password.hash())
                .id(mapper.counters("ids").add("user", 1))
                .build();
        mapper.useTransaction(tx -> {
            tx.insert(users, user);
            tx.insert(logins, Login.of(token, user));
        });
        return user;
    }

    User logIn(Email email, Password password, Token token) {
        User user = users.findByEmail(email.email())
                .filter(password::opens)
                .orElseThrow(() -> ApiException.unauthorized("credentials", "invalid"));
        logins.insert(Login.of(token, user));
        return user;
    }

    void logOut(Token token) {
        logins.delete(token.hash());
    }

    /** Returns whose token it is, and renews the login. */
    User authenticate(Token token) {
        return logins.getAndTouch(token.hash())
                .flatMap(login -> users.get(login.userId()).filter(login::admits))
                .orElseThrow(Users::notLoggedIn);
    }

    /** A new password ends every login of the user but this one. */
    User update(Token token, UnaryOperator<Settings> change, @Nullable Password password) {
        // Hashing is slow, and a transaction's function may run several times.
        String newHash = password == null ? null : password.hash();
        return mapper.inTransaction(tx -> {
            User old = tx.get(logins, token.hash())
                    .flatMap(login -> tx.get(users, login.userId()).filter(login::admits))
                    .orElseThrow(Users::notLoggedIn);
            UserTable.Builder changed = change.apply(Settings.of(old)).applyTo(UserTable.builder(old));
            if (newHash != null) {
                changed.passwordHash(newHash).passwordChanges(old.passwordChanges() + 1);
            }
            User user = changed.build();
            tx.put(users, user);
            tx.put(logins, Login.of(token, user));
            return user;
        });
    }

    private static ApiException notLoggedIn() {
        return ApiException.unauthorized("token", "is invalid or has expired");
    }
}
