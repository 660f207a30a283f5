package dev.tsubu.examples.web.tags;

import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.Index;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.StripKeys;

/** A tag that is in use, and how many articles have it. */
@Model
@StripKeys
@Index(orderBy = "articles")
record Tag(@Key String name, @Column(rename = 1) long articles) {}
