package dev.tsubu.examples.web.users;

import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.StripKeys;
import dev.tsubu.annotations.Ttl;

/** Ends 30 minutes after its last use. It is stored under a hash of its token, so a copy of the store lets nobody in. */
@Model
@StripKeys
@Ttl("PT30M")
record Login(
        @Key String tokenHash,
        @Column(rename = 1) long userId,
        @Column(rename = 2) int passwordChanges) {

    static Login of(Token token, User user) {
        return new Login(token.hash(), user.id(), user.passwordChanges());
    }

    boolean admits(User user) {
        return passwordChanges == user.passwordChanges();
    }
}
