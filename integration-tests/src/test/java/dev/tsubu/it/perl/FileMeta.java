package dev.tsubu.it.perl;

import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.IgnoreNull;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.StripKeys;
import org.jspecify.annotations.Nullable;

@Model(realName = "f_m")
@StripKeys
@IgnoreNull
record FileMeta(
        @Key String fileId,
        @Column(rename = 2) int mediaType,
        @Column(rename = 3) int clientType,
        @Column(rename = 4) @Nullable Boolean isBroken) {}
