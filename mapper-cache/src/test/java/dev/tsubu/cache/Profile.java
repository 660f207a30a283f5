package dev.tsubu.cache;

import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.Ttl;

@Model(realName = "profile")
@Ttl("PT1H")
@SuppressWarnings("ArrayRecordComponent") // A row that its reader can change.
record Profile(@Key String id, @Column(rename = 1) byte[] photo) {}
