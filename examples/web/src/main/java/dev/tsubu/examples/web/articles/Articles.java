package dev.tsubu.examples.web.articles;

import dev.tsubu.Mapper;
import dev.tsubu.Transaction;
import dev.tsubu.examples.web.api.ApiException;
import dev.tsubu.examples.web.tags.Tags;
import dev.tsubu.examples.web.users.User;
import java.time.Instant;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.springframework.stereotype.Service;

/** Writes articles. Each change is one transaction, with the counts that it affects. */
@Service
public class Articles {
    private final Mapper mapper;
    private final ArticleTable articles;
    private final FavoriteTable favorites;
    private final DeletedArticleTable deleted;
    private final Tags tags;

    Articles(Mapper mapper, ArticleTable articles, FavoriteTable favorites, DeletedArticleTable deleted, Tags tags) {
        this.mapper = mapper;
        this.articles = articles;
        this.favorites = favorites;
        this.deleted = deleted;
        this.tags = tags;
    }

    public Article get(String slug) {
        return articles.findBySlug(slug).orElseThrow(() -> ApiException.notFound("article"));
    }

    /** Runs a transaction that commits only if the article is still there, and still as {@code work} saw it. */
    public <T> T inTransaction(String slug, BiFunction<Transaction, Article, T> work) {
        long id = get(slug).id();
        return mapper.inTransaction(
                tx -> work.apply(tx, tx.get(articles, id).orElseThrow(() -> ApiException.notFound("article"))));
    }

    Article publish(User author, Draft draft) {
        long id = mapper.counters("ids").add("article", 1);
        Instant now = Instant.now();
        Article article =
                draft.applyTo(ArticleTable.builder().authorId(author.id()).createdAt(now), id, now);
        mapper.useTransaction(tx -> {
            tx.insert(articles, article);
            tags.recount(tx, Set.of(), article.tags());
        });
        return article;
    }

    Article edit(String slug, User editor, UnaryOperator<Draft> change) {
        return inTransaction(slug, (tx, old) -> {
            requireAuthor(old, editor);
            Article article = change.apply(Draft.of(old)).applyTo(ArticleTable.builder(old), old.id(), Instant.now());
            tx.put(articles, article);
            tags.recount(tx, old.tags(), article.tags());
            return article;
        });
    }

    /** Comments and favourites can be too many for one transaction. They are hidden at once, and removed later. */
    Article delete(String slug, User editor) {
        return inTransaction(slug, (tx, article) -> {
            requireAuthor(article, editor);
            tx.delete(articles, article.id());
            tags.recount(tx, article.tags(), Set.of());
            tx.insert(deleted, new DeletedArticle(article.id()));
            return article;
        });
    }

    Article favorite(String slug, User reader) {
        return inTransaction(slug, (tx, article) -> {
            if (tx.get(favorites, new FavoriteTable.Key(reader.id(), article.id()))
                    .isPresent()) {
                return article;
            }
            tx.insert(favorites, new Favorite(reader.id(), article.id()));
            return addToCount(tx, article, 1);
        });
    }

    Article unfavorite(String slug, User reader) {
        return inTransaction(slug, (tx, article) -> {
            boolean removed = tx.delete(favorites, new FavoriteTable.Key(reader.id(), article.id()));
            return removed ? addToCount(tx, article, -1) : article;
        });
    }

    private Article addToCount(Transaction tx, Article article, int change) {
        Article counted = ArticleTable.builder(article)
                .favoritesCount(article.favoritesCount() + change)
                .build();
        tx.put(articles, counted);
        return counted;
    }

    private static void requireAuthor(Article article, User user) {
        if (article.authorId() != user.id()) {
            throw ApiException.forbidden("article");
        }
    }
}
