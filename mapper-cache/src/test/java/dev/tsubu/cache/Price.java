package dev.tsubu.cache;

import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.ExpiresAt;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

@Model(realName = "price")
record Price(
        @Key String id,
        @Column(rename = 1) long cents,
        @Column(rename = 2) @ExpiresAt @Nullable Instant until) {

    static Price of(String id, long cents) {
        return new Price(id, cents, null);
    }
}
