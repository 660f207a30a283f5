package dev.tsubu.it.index;

import dev.tsubu.annotations.Embeddable;
import dev.tsubu.annotations.ExpiresAt;
import dev.tsubu.annotations.Index;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.Unique;
import java.time.Instant;
import java.util.List;
import java.util.stream.LongStream;

/** A row with every kind of index that a query can read. */
@Model(realName = "tale")
@Unique(columns = {"author", "slug"})
@Index(
        columns = {"author", "state"},
        orderBy = "at")
@Index(columns = "author", orderBy = "at", finder = "latestOf")
@Index(columns = "scene.city")
@Index(orderBy = "at")
@Index
record Tale(
        @Key long id,
        String author,
        String slug,
        String state,
        Integer at,
        Scene scene,
        @Index(orderBy = "at") List<String> tags,
        @Unique List<String> aliases,
        String text,
        @ExpiresAt Instant ends) {

    @Embeddable
    record Scene(String city) {}

    static Tale of(long id) {
        return new Tale(id, "ada", "s" + id, "out", (int) id, new Scene("Kyoto"), List.of("tea"), null, "", null);
    }

    static List<Tale> many(int count) {
        return LongStream.range(0, count).mapToObj(Tale::of).toList();
    }
}
