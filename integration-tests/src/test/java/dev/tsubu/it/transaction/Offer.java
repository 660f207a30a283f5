package dev.tsubu.it.transaction;

import dev.tsubu.annotations.ExpiresAt;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import java.time.Instant;

@Model
record Offer(@Key long id, @ExpiresAt Instant end) {}
