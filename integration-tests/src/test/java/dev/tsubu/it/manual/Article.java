package dev.tsubu.it.manual;

import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.Version;

@Model
record Article(
        @Key String slug, String title, int likes, @Version long version) {}
