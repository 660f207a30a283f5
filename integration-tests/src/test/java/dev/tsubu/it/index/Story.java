package dev.tsubu.it.index;

import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.Embeddable;
import dev.tsubu.annotations.ExpiresAt;
import dev.tsubu.annotations.IgnoreNull;
import dev.tsubu.annotations.Index;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.StripKeys;
import dev.tsubu.annotations.Unique;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** A row with an index of each kind that spans columns, reaches into one, or orders the whole table. */
@Model(realName = "story")
@StripKeys
@IgnoreNull
@Unique(
        columns = {"tenant", "slug"},
        ignoreCase = true)
@Index(
        columns = {"tenant", "slug"},
        orderBy = "likes",
        finder = "ranked")
@Index(columns = "place.city")
@Index(orderBy = "likes")
record Story(
        @Key int id,
        @Column(rename = 1) String tenant,
        @Column(rename = 2) String slug,
        @Column(rename = 3) int likes,
        @Column(rename = 4) Place place,
        @Column(rename = 5) @Index(orderBy = "likes") List<String> tags,
        @Column(rename = 6) @Unique List<String> aliases,
        @Column(rename = 7) @ExpiresAt Instant until) {

    @Embeddable
    record Place(@Column(rename = 1) String city) {}

    /** The same rows, before they had indexes. */
    @Model(realName = "story")
    @StripKeys
    record Bare(
            @Key int id,
            @Column(rename = 1) String tenant,
            @Column(rename = 2) String slug,
            @Column(rename = 3) int likes,
            @Column(rename = 4) Place place,
            @Column(rename = 5) List<String> tags,
            @Column(rename = 6) List<String> aliases) {}

    static Story of(int id) {
        return new Story(
                id,
                "acme",
                "slug" + id,
                0,
                new Place("Kyoto"),
                List.of("tea", "tag" + id),
                List.of("a" + id, "b" + id),
                null);
    }

    Bare bare() {
        return new Bare(id, tenant, slug, likes, place, tags, aliases);
    }

    Story withTags(List<String> newTags) {
        return StoryTable.builder(this).tags(newTags).build();
    }

    Story withAliases(List<String> newAliases) {
        return StoryTable.builder(this).aliases(newAliases).build();
    }

    /** Fails unless each finder gives this row once for each of its values. So no other row has its unique ones. */
    void requireFoundIn(StoryTable stories) {
        if (tenant != null && slug != null) {
            requireOnce("its pair", stories.findByTenantAndSlug(tenant, slug).stream());
            requireOnce("its ranked pair", stories.ranked(tenant, slug).stream());
        }
        if (place != null && place.city() != null) {
            requireOnce("its city", stories.findByPlaceCity(place.city()).stream());
        }
        requireOnce("the whole table's order", stories.orderedByLikes().stream());
        elements(tags).forEach(tag -> requireOnce(tag, stories.findByTags(tag).stream()));
        elements(aliases).forEach(alias -> requireOnce(alias, stories.findByAliases(alias).stream()));
    }

    private static Stream<String> elements(List<String> list) {
        return Stream.ofNullable(list).flatMap(List::stream).filter(Objects::nonNull);
    }

    private void requireOnce(String by, Stream<Story> found) {
        if (found.filter(this::equals).count() != 1) {
            throw new AssertionError(this + " is not found once by " + by);
        }
    }
}
