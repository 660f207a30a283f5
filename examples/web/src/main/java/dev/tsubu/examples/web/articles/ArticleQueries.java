package dev.tsubu.examples.web.articles;

import dev.tsubu.Query;
import dev.tsubu.examples.web.profiles.Profiles;
import dev.tsubu.examples.web.users.User;
import dev.tsubu.examples.web.users.UserTable;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Finds the articles of a list. Empty stands for a list that can have none. */
@Service
class ArticleQueries {
    private final ArticleTable articles;
    private final FavoriteTable favorites;
    private final UserTable users;
    private final Profiles profiles;

    ArticleQueries(ArticleTable articles, FavoriteTable favorites, UserTable users, Profiles profiles) {
        this.articles = articles;
        this.favorites = favorites;
        this.users = users;
        this.profiles = profiles;
    }

    Optional<Query<Long, Article>> feedOf(User reader) {
        return profiles.idsFollowedBy(reader).map(articles::findByAuthorId).reduce(Query::or);
    }

    /** Each filter that is not null narrows the list. */
    Optional<Query<Long, Article>> matching(@Nullable String tag, @Nullable String author, @Nullable String fan) {
        return fan == null
                ? matching(tag, author)
                : users.findByUsername(fan)
                        .flatMap(user -> matching(tag, author).map(query -> query.among(favoritesOf(user))));
    }

    private Optional<Query<Long, Article>> matching(@Nullable String tag, @Nullable String author) {
        if (author == null) {
            return Optional.of(tag == null ? articles.orderedByKey() : articles.findByTags(tag));
        }
        return users.findByUsername(author)
                .map(user -> tag == null
                        ? articles.findByAuthorId(user.id())
                        : articles.findByAuthorIdAndTags(user.id(), tag));
    }

    private List<Long> favoritesOf(User user) {
        return favorites.findByUserId(user.id()).stream()
                .map(Favorite::articleId)
                .toList();
    }
}
