package dev.tsubu.examples.web.cleanup;

import dev.tsubu.Page;
import dev.tsubu.Query;
import dev.tsubu.Table;
import dev.tsubu.examples.web.articles.DeletedArticle;
import dev.tsubu.examples.web.articles.DeletedArticleTable;
import dev.tsubu.examples.web.articles.FavoriteTable;
import dev.tsubu.examples.web.comments.Comment;
import dev.tsubu.examples.web.comments.CommentTable;
import java.util.function.Function;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Removes the comments and favourites of deleted articles. An article's {@link DeletedArticle} goes last, so after a
 * crash the next run finishes the work. Several processes may run it at once.
 */
@Component
class Cleanup {
    private final DeletedArticleTable deleted;
    private final CommentTable comments;
    private final FavoriteTable favorites;

    Cleanup(DeletedArticleTable deleted, CommentTable comments, FavoriteTable favorites) {
        this.deleted = deleted;
        this.comments = comments;
        this.favorites = favorites;
    }

    @Scheduled(fixedDelayString = "${blog.cleanup-every}")
    void run() {
        deleted.orderedByKey().stream().map(DeletedArticle::id).forEach(id -> {
            deleteAll(comments, comments.findByArticleId(id), Comment::id);
            deleteAll(favorites, favorites.findByArticleId(id), one -> new FavoriteTable.Key(one.userId(), id));
            deleted.delete(id);
        });
    }

    private static <K, R> void deleteAll(Table<K, R> table, Query<?, R> query, Function<R, K> keyOf) {
        String cursor = null;
        do {
            Page<R> page = query.page(500, cursor);
            table.deleteAll(page.rows().stream().map(keyOf).toList());
            cursor = page.next();
        } while (cursor != null);
    }
}
