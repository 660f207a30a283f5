package dev.tsubu.examples.catalogue;

import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.StripKeys;
import java.time.Instant;

/** Written last by each run over a tree. Its position in the change feed is where the next run's report starts. */
@Model(realName = "demo_visit")
@StripKeys
record Visit(@Key String tree, @Column(rename = 1) Instant finished) {}
