package shop;

import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;

@Model
public record Visit(@Key String page) {}
