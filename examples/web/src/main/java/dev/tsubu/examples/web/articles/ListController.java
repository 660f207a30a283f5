package dev.tsubu.examples.web.articles;

import dev.tsubu.Query;
import dev.tsubu.examples.web.api.Require;
import dev.tsubu.examples.web.users.User;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/articles")
class ListController {
    private final ArticleQueries queries;
    private final ArticleViews views;

    ListController(ArticleQueries queries, ArticleViews views) {
        this.queries = queries;
        this.views = views;
    }

    @GetMapping
    Listing list(
            @Nullable User me,
            @RequestParam @Nullable String tag,
            @RequestParam @Nullable String author,
            @RequestParam @Nullable String favorited,
            @RequestParam(defaultValue = "20") int limit,
            @RequestParam(defaultValue = "0") int offset) {
        return newest(queries.matching(tag, author, favorited), limit, offset, me);
    }

    @GetMapping("/feed")
    Listing feed(User me, @RequestParam(defaultValue = "20") int limit, @RequestParam(defaultValue = "0") int offset) {
        return newest(queries.feedOf(me), limit, offset, me);
    }

    private Listing newest(Optional<Query<Long, Article>> found, int limit, int offset, @Nullable User me) {
        Require.that(limit >= 1 && limit <= 100, "limit", "must be from 1 to 100");
        Require.that(offset >= 0, "offset", "can't be negative");
        if (found.isEmpty()) {
            return new Listing(List.of(), 0);
        }
        Query<Long, Article> query = found.get();
        List<Article> page = query.descending().skip(offset).page(limit, null).rows();
        return new Listing(views.previews(page, me), query.count());
    }

    record Listing(List<ArticleView> articles, long articlesCount) {}
}
