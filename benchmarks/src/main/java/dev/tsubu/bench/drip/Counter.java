package dev.tsubu.bench.drip;

import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.StripKeys;

/** A row that is updated for ever. */
@Model
@StripKeys
record Counter(@Key long id, @Column(rename = 1) long count) {}
