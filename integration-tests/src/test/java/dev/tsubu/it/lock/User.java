package dev.tsubu.it.lock;

import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.Default;
import dev.tsubu.annotations.Embeddable;
import dev.tsubu.annotations.ExpiresAt;
import dev.tsubu.annotations.IgnoreNull;
import dev.tsubu.annotations.Index;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.Retired;
import dev.tsubu.annotations.StripKeys;
import dev.tsubu.annotations.Ttl;
import dev.tsubu.annotations.Unique;
import dev.tsubu.annotations.UnknownValue;
import dev.tsubu.annotations.Version;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

@Model(realName = "u")
@StripKeys
@Ttl("PT1H")
@Retired(4)
@NullMarked
record User(
        @Key String org,
        @Key long id,

        @Column(rename = 10) @Default("GUEST") @Index(orderBy = "until")
        Role role,

        @ExpiresAt @Nullable Instant until,
        @Column(rename = 1) @Unique(ignoreCase = true) String email,
        @Column(rename = 2) @Default("[]") List<Address> homes,
        @Version long version) {
    enum Role {
        ADMIN,
        @Column(rename = 1)
        @UnknownValue
        GUEST
    }

    @Embeddable
    @IgnoreNull
    record Address(@Column(rename = 1) @Nullable String city) {}
}
