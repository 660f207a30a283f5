package dev.tsubu.it.evolution;

import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.Embeddable;
import dev.tsubu.annotations.IgnoreNull;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.StripKeys;
import dev.tsubu.annotations.UnknownValue;
import java.util.List;
import java.util.Set;

/** {@link Older} with an added column, an added nested field and added enum constants. */
@Model(realName = "member")
@StripKeys
@IgnoreNull
record Newer(
        @Key long id,
        @Column(rename = 1) int visits,
        @Column(rename = 2) Status status,
        @Column(rename = 3) Address home,
        @Column(rename = 4) List<Address> past,
        @Column(rename = 5) Set<Status> seen,
        @Column(rename = 6) String nickname) {
    enum Status {
        @UnknownValue
        OTHER,
        ACTIVE,
        SUSPENDED,
        BANNED
    }

    @Embeddable
    @IgnoreNull
    record Address(
            @Column(rename = 1) String city,
            @Column(rename = 2) Address forward,
            @Column(rename = 3) Integer floor) {}
}
