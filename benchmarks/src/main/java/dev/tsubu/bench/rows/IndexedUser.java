package dev.tsubu.bench.rows;

import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.IgnoreNull;
import dev.tsubu.annotations.Index;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.StripKeys;
import dev.tsubu.annotations.Unique;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.springframework.data.annotation.Id;
import org.springframework.data.annotation.TypeAlias;
import org.springframework.data.redis.core.RedisHash;
import org.springframework.data.redis.core.index.Indexed;

/** The table of {@link User} once it has two indexes. */
@Model(realName = "u")
@StripKeys
@IgnoreNull
@RedisHash("i")
@TypeAlias("i")
public record IndexedUser(
        @Key @Id long id,
        @Column(rename = 1) String name,
        @Column(rename = 2) @Unique @Indexed String email,
        @Column(rename = 3) @Index(orderBy = "age") @Indexed String org,
        @Column(rename = 4) String locale,
        @Column(rename = 5) int age,
        @Column(rename = 6) int logins,
        @Column(rename = 7) long balance,
        @Column(rename = 8) double score,
        @Column(rename = 9) boolean active,
        @Column(rename = 10) Plan plan,
        @Column(rename = 11) Instant createdAt,
        @Column(rename = 12) @Nullable String nickname) {
    /** Returns a user as a member of {@code org}. */
    public static IndexedUser of(User u, String org) {
        return new IndexedUser(
                u.id(),
                u.name(),
                u.email(),
                org,
                u.locale(),
                u.age(),
                u.logins(),
                u.balance(),
                u.score(),
                u.active(),
                u.plan(),
                u.createdAt(),
                u.nickname());
    }
}
