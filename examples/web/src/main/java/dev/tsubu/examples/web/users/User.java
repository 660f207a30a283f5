package dev.tsubu.examples.web.users;

import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.IgnoreNull;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.StripKeys;
import dev.tsubu.annotations.Unique;
import org.jspecify.annotations.Nullable;

/**
 * Other rows refer to a user by id, so the email and the name can change.
 *
 * @param passwordChanges how often the password was changed; each change ends the logins from before it
 */
@Model
@StripKeys
@IgnoreNull
public record User(
        @Key long id,
        @Column(rename = 1) @Unique(ignoreCase = true) String email,
        @Column(rename = 2) @Unique(ignoreCase = true) String username,
        @Column(rename = 3) String passwordHash,
        @Column(rename = 4) int passwordChanges,
        @Column(rename = 5) @Nullable String bio,
        @Column(rename = 6) @Nullable String image) {}
