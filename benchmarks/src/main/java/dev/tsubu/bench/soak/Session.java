package dev.tsubu.bench.soak;

import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.ExpiresAt;
import dev.tsubu.annotations.Index;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.StripKeys;
import dev.tsubu.annotations.Unique;
import java.time.Instant;

/** A row that expires, with an index of each kind. */
@Model
@StripKeys
record Session(
        @Key long id,
        @Column(rename = 1) @Unique String token,
        @Column(rename = 2) @Index long user,
        @Column(rename = 3) @ExpiresAt Instant until,
        @Column(rename = 4) String state) {

    Session renewedUntil(Instant later) {
        return new Session(id, token, user, later, state);
    }
}
