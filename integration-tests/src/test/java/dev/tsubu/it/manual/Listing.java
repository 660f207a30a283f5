package dev.tsubu.it.manual;

import dev.tsubu.annotations.Index;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.Unique;
import java.time.Instant;
import java.util.Set;

@Model
@Index(orderBy = "at")
@Index(
        columns = {"city", "category"},
        orderBy = "cents")
@Index(columns = "shop", orderBy = "likes", finder = "mostLikedOf")
@Unique(columns = {"shop", "slug"})
record Listing(
        @Key @Index String shop,
        @Key int number,
        String slug,
        String city,
        String category,
        int cents,
        int likes,
        Instant at,
        @Index(orderBy = "at") Set<String> tags) {}
