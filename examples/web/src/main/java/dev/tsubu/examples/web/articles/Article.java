package dev.tsubu.examples.web.articles;

import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.Index;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.StripKeys;
import dev.tsubu.annotations.Unique;
import java.time.Instant;
import java.util.Set;

/** Ids come from a sequence, so every index has the articles in the order in which they were written. */
@Model
@StripKeys
@Index
@Index(columns = {"authorId", "tags"})
public record Article(
        @Key long id,
        @Column(rename = 1) @Unique String slug,
        @Column(rename = 2) @Index long authorId,
        @Column(rename = 3) String title,
        @Column(rename = 4) String description,
        @Column(rename = 5) String body,
        @Column(rename = 6) @Index Set<String> tags,
        @Column(rename = 7) long favoritesCount,
        @Column(rename = 8) Instant createdAt,
        @Column(rename = 9) Instant updatedAt) {}
