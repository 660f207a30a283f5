package dev.tsubu.examples.web.articles;

import dev.tsubu.annotations.Index;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.StripKeys;

/** That a user likes an article. */
@Model
@StripKeys
public record Favorite(@Key @Index long userId, @Key @Index long articleId) {}
