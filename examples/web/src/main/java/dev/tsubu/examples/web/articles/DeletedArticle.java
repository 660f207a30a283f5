package dev.tsubu.examples.web.articles;

import dev.tsubu.annotations.Index;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.StripKeys;

/** An article that is gone, and whose comments and favourites are still to be removed. */
@Model
@StripKeys
@Index
public record DeletedArticle(@Key long id) {}
