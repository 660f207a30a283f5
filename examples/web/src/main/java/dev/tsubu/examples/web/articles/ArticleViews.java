package dev.tsubu.examples.web.articles;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.tsubu.examples.web.profiles.Profile;
import dev.tsubu.examples.web.profiles.Profiles;
import dev.tsubu.examples.web.users.User;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Joins articles with their authors and the reader's favourites, in as many reads for a page as for one article. */
@Service
class ArticleViews {
    private final FavoriteTable favorites;
    private final Profiles profiles;

    ArticleViews(FavoriteTable favorites, Profiles profiles) {
        this.favorites = favorites;
        this.profiles = profiles;
    }

    ArticleView whole(Article article, @Nullable User reader) {
        return of(List.of(article), true, reader).get(0);
    }

    boolean isFavorite(Article article, User reader) {
        return favorites.exists(new FavoriteTable.Key(reader.id(), article.id()));
    }

    List<ArticleView> previews(List<Article> articles, @Nullable User reader) {
        return of(articles, false, reader);
    }

    private List<ArticleView> of(List<Article> articles, boolean withBody, @Nullable User reader) {
        Map<Long, Profile> authors =
                profiles.of(articles.stream().map(Article::authorId).toList(), reader);
        Set<Long> liked = reader == null ? Set.of() : favoritesAmong(articles, reader);
        return articles.stream()
                .map(article -> ArticleView.of(
                        article,
                        withBody,
                        liked.contains(article.id()),
                        requireNonNull(authors.get(article.authorId()))))
                .toList();
    }

    private Set<Long> favoritesAmong(List<Article> articles, User reader) {
        List<FavoriteTable.Key> keys = articles.stream()
                .map(article -> new FavoriteTable.Key(reader.id(), article.id()))
                .toList();
        return favorites.getAll(keys).values().stream().map(Favorite::articleId).collect(toSet());
    }
}
