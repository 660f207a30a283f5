package dev.tsubu.bench.rows;

import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.IgnoreNull;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.StripKeys;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.springframework.data.annotation.Id;
import org.springframework.data.annotation.TypeAlias;
import org.springframework.data.redis.core.RedisHash;

/** The shape USER, for Tsubu and for Spring Data, whose alias keeps the class name out of each hash. */
@Model(realName = "u")
@StripKeys
@IgnoreNull
@RedisHash("u")
@TypeAlias("u")
public record User(
        @Key @Id long id,
        @Column(rename = 1) String name,
        @Column(rename = 2) String email,
        @Column(rename = 3) String org,
        @Column(rename = 4) String locale,
        @Column(rename = 5) int age,
        @Column(rename = 6) int logins,
        @Column(rename = 7) long balance,
        @Column(rename = 8) double score,
        @Column(rename = 9) boolean active,
        @Column(rename = 10) Plan plan,
        @Column(rename = 11) Instant createdAt,
        @Column(rename = 12) @Nullable String nickname) {}
