package dev.tsubu.it.index;

import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.ExpiresAt;
import dev.tsubu.annotations.IgnoreNull;
import dev.tsubu.annotations.Index;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.StripKeys;
import dev.tsubu.annotations.Unique;
import java.time.Instant;

/** A row with two indexes of each kind, and an expiry. */
@Model(realName = "seat")
@StripKeys
@IgnoreNull
record Seat(
        @Key int id,
        @Column(rename = 1) @Unique String badge,
        @Column(rename = 2) @Unique(ignoreCase = true) String name,
        @Column(rename = 3) @Index(orderBy = "rank") String team,
        @Column(rename = 4) @Index String room,
        @Column(rename = 5) int rank,
        @Column(rename = 6) @ExpiresAt Instant until,
        @Column(rename = 7) long mark) {}
