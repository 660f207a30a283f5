package dev.tsubu.it.manual;

import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.Index;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.Unique;

@Model
record Member(
        @Key long id,
        @Column(rename = 1) @Unique(ignoreCase = true) String email,
        @Column(rename = 2) @Index(orderBy = "age") String org,
        @Column(rename = 3) int age) {}
