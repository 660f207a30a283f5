package dev.tsubu.it.evolution;

import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.IgnoreNull;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.StripKeys;
import dev.tsubu.annotations.Version;

/** The release that is being replaced, had it a version. */
@Model(realName = "member")
@StripKeys
@IgnoreNull
record OlderForm(
        @Key long id,
        @Column(rename = 1) int visits,
        @Column(rename = 2) Older.Status status,
        @Column(rename = 3) Older.Address home,
        @Version long version) {}
