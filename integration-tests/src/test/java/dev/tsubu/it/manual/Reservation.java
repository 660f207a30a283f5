package dev.tsubu.it.manual;

import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import java.util.Map;

@Model
record Reservation(@Key String orderId, Map<String, Integer> items) {}
