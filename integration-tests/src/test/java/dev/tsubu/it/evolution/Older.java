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

/** The release that is being replaced. */
@Model(realName = "member")
@StripKeys
@IgnoreNull
record Older(
        @Key long id,
        @Column(rename = 1) int visits,
        @Column(rename = 2) Status status,
        @Column(rename = 3) Address home,
        @Column(rename = 4) List<Address> past,
        @Column(rename = 5) Set<Status> seen) {
    enum Status {
        @UnknownValue
        OTHER,
        ACTIVE
    }

    @Embeddable
    @IgnoreNull
    record Address(
            @Column(rename = 1) String city,
            @Column(rename = 2) Address forward) {}
}
