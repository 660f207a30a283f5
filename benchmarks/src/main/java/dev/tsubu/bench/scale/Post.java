package dev.tsubu.bench.scale;

import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.Index;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.StripKeys;

/** A row of a group that is read a page at a time. */
@Model
@StripKeys
record Post(
        @Key long id,
        @Column(rename = 1) @Index(orderBy = "rank") String topic,
        @Column(rename = 2) int rank) {}
