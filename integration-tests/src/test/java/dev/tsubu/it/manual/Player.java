package dev.tsubu.it.manual;

import dev.tsubu.annotations.Index;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;

@Model
@Index(orderBy = "score")
record Player(@Key String name, int score) {}
