package dev.tsubu.cache;

import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import org.jspecify.annotations.Nullable;

/** The next release's {@link Profile}, which has one more column, and no expiry. */
@Model(realName = "profile")
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record NewerProfile(
        @Key String id,
        @Column(rename = 1) byte[] photo,
        @Column(rename = 2) @Nullable String motto) {}
