package dev.tsubu.it.lock;

import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.NullMarked;

@Model
@NullMarked
record Cart(@Key UUID id, Map<String, Integer> items) {}
