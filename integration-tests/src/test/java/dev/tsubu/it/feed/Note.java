package dev.tsubu.it.feed;

import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.StripKeys;

@Model
@StripKeys
record Note(@Key String id, @Column(rename = 1) String text) {}
