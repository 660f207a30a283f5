package dev.tsubu.it.index;

import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.IgnoreNull;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.StripKeys;

/** {@link User} as it was before it had indexes. */
@Model(realName = "u")
@StripKeys
@IgnoreNull
record BareUser(
        @Key long id,
        @Column(rename = 1) String email,
        @Column(rename = 2) String org,
        @Column(rename = 3) int age,
        @Column(rename = 4) long visits) {
    static BareUser of(User user) {
        return new BareUser(user.id(), user.email(), user.org(), user.age(), user.visits());
    }
}
