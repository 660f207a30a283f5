package dev.tsubu.it.feed;

import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.Index;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.Unique;

@Model(realName = "member")
record Member(
        @Key long id,
        @Column(rename = 1) @Unique String email,
        @Column(rename = 2) @Index String org) {
    /** The same table, before it had indexes. */
    @Model(realName = "member")
    record Plain(
            @Key long id,
            @Column(rename = 1) String email,
            @Column(rename = 2) String org) {}
}
