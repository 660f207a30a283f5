package dev.tsubu.it.faults;

import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;

@Model
public record Ticket(@Key long id) {}
