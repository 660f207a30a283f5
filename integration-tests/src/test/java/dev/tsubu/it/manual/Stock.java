package dev.tsubu.it.manual;

import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;

@Model
record Stock(@Key String sku, int left) {}
