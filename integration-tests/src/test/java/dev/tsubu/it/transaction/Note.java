package dev.tsubu.it.transaction;

import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;

@Model(realName = "note")
record Note(@Key long id, String text) {}
