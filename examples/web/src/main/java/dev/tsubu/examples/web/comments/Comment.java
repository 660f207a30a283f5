package dev.tsubu.examples.web.comments;

import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.Index;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.StripKeys;
import java.time.Instant;

/** Ids come from a sequence, so the index has an article's comments from the oldest to the newest. */
@Model
@StripKeys
public record Comment(
        @Key long id,
        @Column(rename = 1) @Index long articleId,
        @Column(rename = 2) long authorId,
        @Column(rename = 3) String body,
        @Column(rename = 4) Instant createdAt) {}
