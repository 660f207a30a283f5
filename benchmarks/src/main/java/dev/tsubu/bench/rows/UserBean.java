package dev.tsubu.bench.rows;

import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.IgnoreNull;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.StripKeys;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The shape USER as an entity: private fields, and a private constructor for the mapper. */
@Model(realName = "u")
@StripKeys
@IgnoreNull
public class UserBean {
    @Key
    private long id;

    @Column(rename = 1)
    private String name;

    @Column(rename = 2)
    private String email;

    @Column(rename = 3)
    private String org;

    @Column(rename = 4)
    private String locale;

    @Column(rename = 5)
    private int age;

    @Column(rename = 6)
    private int logins;

    @Column(rename = 7)
    private long balance;

    @Column(rename = 8)
    private double score;

    @Column(rename = 9)
    private boolean active;

    @Column(rename = 10)
    private Plan plan;

    @Column(rename = 11)
    private Instant createdAt;

    @Column(rename = 12)
    private @Nullable String nickname;

    @SuppressWarnings({"NullAway.Init", "UnusedMethod"}) // The table calls it, and sets the fields.
    private UserBean() {}

    public UserBean(User user) {
        id = user.id();
        name = user.name();
        email = user.email();
        org = user.org();
        locale = user.locale();
        age = user.age();
        logins = user.logins();
        balance = user.balance();
        score = user.score();
        active = user.active();
        plan = user.plan();
        createdAt = user.createdAt();
        nickname = user.nickname();
    }

    public long id() {
        return id;
    }

    private User asRecord() {
        return new User(id, name, email, org, locale, age, logins, balance, score, active, plan, createdAt, nickname);
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof UserBean bean && asRecord().equals(bean.asRecord());
    }

    @Override
    public final int hashCode() {
        return asRecord().hashCode();
    }
}
