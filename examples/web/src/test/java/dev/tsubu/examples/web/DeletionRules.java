package dev.tsubu.examples.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.examples.web.articles.DeletedArticleTable;
import dev.tsubu.examples.web.articles.Favorite;
import dev.tsubu.examples.web.articles.FavoriteTable;
import dev.tsubu.examples.web.comments.CommentTable;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** A deleted article leaves nothing behind. */
abstract class DeletionRules {
    private final Blog blog;
    private final Client ada;
    private final Client bob;
    private final String tag;
    private final String article;
    private final long id;

    DeletionRules(Blog blog) {
        this.blog = blog;
        this.ada = blog.regulars().get(0);
        this.bob = blog.regulars().get(2);
        this.tag = blog.newName();
        this.article = ada.publish("Short-lived", tag);
        this.id = Long.parseLong(article.substring(article.lastIndexOf('-') + 1));
    }

    @Test
    void nothingShowsBeforeTheCleanupAndTheNextStartFinishesIt() {
        String liked = "/api/articles?favorited=" + bob.name();
        Reply likedBefore = bob.get(liked);
        bob.post(article + "/favorite").expect(200);
        String comment = bob.comment(article, "Nice").text("/comment/id");
        // More than a transaction holds.
        blog.bean(FavoriteTable.class)
                .putAll(LongStream.range(-1_001, 0)
                        .mapToObj(user -> new Favorite(user, id))
                        .toList());

        ada.delete(article).expect(204);

        assertThat(leftBehind()).isEqualTo(1 + 1_002 + 1);
        assertThat(bob.get(liked)).isEqualTo(likedBefore);
        assertThat(bob.tags()).doesNotContain(tag);
        bob.get("/api/articles?tag=" + tag).expectList(0);
        bob.get(article).expect(404);
        bob.get(article + "/comments").expect(404);
        bob.delete(article + "/comments/" + comment).expect(404);
        ada.delete(article).expect(404);

        blog.restart();

        assertThat(leftBehind()).isZero();
        assertThat(bob.get(liked)).isEqualTo(likedBefore);
    }

    @Test
    void commentThatFoundTheArticleJustBeforeItsDeletionStoresNothing() {
        deleteDuring(() -> bob.comment(article, "Too late"));
    }

    @Test
    void favoriteThatFoundTheArticleJustBeforeItsDeletionStoresNothing() {
        deleteDuring(() -> bob.post(article + "/favorite"));
    }

    @Test
    void editThatFoundTheArticleJustBeforeItsDeletionDoesNotBringItBack() {
        deleteDuring(() -> ada.put(article, "article", Map.of("body", "Again")));
    }

    private void deleteDuring(Supplier<Reply> request) {
        blog.afterNextSlugLookup(() -> {
            ada.delete(article);
            blog.cleanUp();
        });

        request.get().expectError(404, "article", "not found");

        assertThat(leftBehind()).isZero();
        assertThat(bob.tags()).doesNotContain(tag);
        bob.get(article).expect(404);
    }

    /** Counts index entries, which are never fewer than their rows. */
    private long leftBehind() {
        return blog.bean(CommentTable.class).findByArticleId(id).estimateCount()
                + blog.bean(FavoriteTable.class).findByArticleId(id).estimateCount()
                + blog.bean(DeletedArticleTable.class)
                        .orderedByKey()
                        .among(List.of(id))
                        .estimateCount();
    }
}
