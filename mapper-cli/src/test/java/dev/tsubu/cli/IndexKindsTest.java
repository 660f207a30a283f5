package dev.tsubu.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.Locks;
import dev.tsubu.annotations.Default;
import dev.tsubu.annotations.Embeddable;
import dev.tsubu.annotations.Index;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.Unique;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Import and copy with indexes over several columns, embedded fields, elements and the whole table. */
class IndexKindsTest extends WithStores {
    private static final String LINE = "{\"id\":%d,\"slug\":\"%s\",\"origin\":{},\"tags\":[%s]}\n";

    @Model(realName = "post")
    @Unique(columns = {"slug", "origin.zone"})
    @Index(columns = "origin.zone")
    @Index
    record Post(
            @Key int id, String slug, Origin origin, @Index List<String> tags) {}

    @Embeddable
    record Origin(@Default("3") int zone) {}

    @Test
    void anImportMaintainsThemAndACopyTakesThemAlong() {
        Place from = Place.in(REDIS);
        Place to = Place.in(directory.resolve("drip"));
        Path lock = Locks.write(directory.resolve("posts.lock"), IndexKindsTest_PostTable.SCHEMA);
        String lines = LINE.formatted(10, "a", "\"tea\",\"tea\"")
                + LINE.formatted(9, "b", "\"tea\",\"pot\"")
                + LINE.formatted(1, "a", "")
                + LINE.formatted(2, "c", "\"t\",".repeat(1000) + "\"t\"");

        Run.piping(lines, "import", from, "post", "--schema", lock)
                .ends(
                        5,
                        "line 3, column slug, origin.zone: it is unique",
                        "line 4",
                        "1001 elements",
                        "2 rows written, 2 refused");
        Run.tsubu("copy", from, to, "post").succeeds();

        for (Place place : List.of(from, to)) {
            place.application(mapper -> {
                var posts = IndexKindsTest_PostTable.open(mapper);
                assertThat(posts.orderedByKey().stream()).map(Post::id).containsExactly(9, 10);
                assertThat(posts.findByOriginZone(3).stream()).map(Post::id).containsExactly(9, 10);
                assertThat(posts.findByTags("tea").stream()).map(Post::id).containsExactly(9, 10);
                assertThat(posts.findBySlugAndOriginZone("a", 3)).map(Post::id).contains(10);
            });
        }
    }
}
