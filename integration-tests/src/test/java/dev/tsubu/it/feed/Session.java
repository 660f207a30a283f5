package dev.tsubu.it.feed;

import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.Ttl;

@Model
@Ttl("PT1H")
record Session(@Key String id, int visits) {}
