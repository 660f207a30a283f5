package dev.tsubu.examples.web;

import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.StripKeys;
import dev.tsubu.annotations.Ttl;
import java.util.UUID;

@Model(realName = "login")
@StripKeys
@Ttl("PT30M")
record Login(@Key UUID token, @Column(rename = 1) UUID accountId) {}
