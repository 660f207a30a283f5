package dev.tsubu.it.manual;

import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;

@Model
record Payment(
        @Key @Column(rename = 1) long order,
        @Column(rename = 2) int cents) {}
