package dev.tsubu.examples.web.articles;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.tsubu.examples.web.profiles.Profile;
import java.time.Instant;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An article, as one reader sees it. Lists leave out the body. */
record ArticleView(
        String slug,
        String title,
        String description,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String body,
        Set<String> tagList,
        Instant createdAt,
        Instant updatedAt,
        boolean favorited,
        long favoritesCount,
        Profile author) {

    static ArticleView of(Article article, boolean withBody, boolean favorited, Profile author) {
        return new ArticleView(
                article.slug(),
                article.title(),
                article.description(),
                withBody ? article.body() : null,
                article.tags(),
                article.createdAt(),
                article.updatedAt(),
                favorited,
                article.favoritesCount(),
                author);
    }
}
