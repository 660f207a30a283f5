package dev.tsubu.cache;

import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.Unique;
import dev.tsubu.annotations.Version;

@Model(realName = "member")
record Member(
        @Key int id,
        @Column(rename = 1) @Unique String email,
        @Version long version) {}
