package dev.tsubu.examples.web;

import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.StripKeys;
import dev.tsubu.annotations.Unique;
import java.util.UUID;

@Model(realName = "account")
@StripKeys
record Account(
        @Key UUID id,
        @Column(rename = 1) @Unique(ignoreCase = true) String email,
        @Column(rename = 2) String passwordHash) {}
