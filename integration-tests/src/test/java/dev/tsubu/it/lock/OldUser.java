package dev.tsubu.it.lock;

import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.IgnoreNull;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import org.jspecify.annotations.NullMarked;

@Model(realName = "u")
@IgnoreNull
@NullMarked
record OldUser(
        @Key String org,
        @Key long id,
        @Column(rename = 1) String email,
        @Column(rename = 3) int age) {}
