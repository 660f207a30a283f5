package dev.tsubu.examples.web.articles;

import dev.tsubu.examples.web.api.Require;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;

/** What an author writes. */
record Draft(String title, String description, String body, List<String> tagList) {
    Draft {
        Require.text("title", title, 200);
        Require.text("description", description, 500);
        Require.text("body", body, 50_000);
        Require.that(tagList != null && tagList.size() <= 10, "tagList", "must be a list of at most 10 tags");
        tagList.forEach(tag -> Require.text("tagList", tag, 40));
    }

    static Draft of(Article article) {
        return new Draft(article.title(), article.description(), article.body(), List.copyOf(article.tags()));
    }

    /** The id ends the slug, so that titles may repeat. */
    Article applyTo(ArticleTable.Builder article, long id, Instant now) {
        String words = title.toLowerCase(Locale.ROOT) + " " + id;
        return article.id(id)
                .slug(words.replaceAll("[^\\p{L}\\p{M}\\p{N}]+", " ").strip().replace(' ', '-'))
                .title(title)
                .description(description)
                .body(body)
                .tags(new LinkedHashSet<>(tagList))
                .updatedAt(now)
                .build();
    }
}
