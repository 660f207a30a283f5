package dev.tsubu.it.transaction;

import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import java.util.List;

@Model
record Appended(@Key int id, List<Integer> marks) {}
