package dev.tsubu.bench.scale;

import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.Index;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.StripKeys;

/** A row of a table that is ordered as a whole. A later player has a higher score, so one index serves every question. */
@Model
@StripKeys
@Index(orderBy = "score")
record Player(@Key long id, @Column(rename = 1) int score) {}
