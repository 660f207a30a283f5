package dev.tsubu.spring.shop;

import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.Unique;

@Model
public record Account(@Key long id, @Unique String email) {}
