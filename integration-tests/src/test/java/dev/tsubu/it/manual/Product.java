package dev.tsubu.it.manual;

import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.Ttl;

@Model
@Ttl("PT10M")
record Product(@Key String name, int cents) {}
