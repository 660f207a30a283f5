package dev.tsubu.examples.web.comments;

import dev.tsubu.Mapper;
import dev.tsubu.examples.web.api.ApiException;
import dev.tsubu.examples.web.articles.Articles;
import dev.tsubu.examples.web.users.User;
import java.time.Instant;
import java.util.List;
import org.springframework.stereotype.Service;

/** Reaches comments only through their article, so those of a deleted one never show. */
@Service
class Comments {
    private final Mapper mapper;
    private final CommentTable comments;
    private final Articles articles;

    Comments(Mapper mapper, CommentTable comments, Articles articles) {
        this.mapper = mapper;
        this.comments = comments;
        this.articles = articles;
    }

    List<Comment> on(String slug) {
        return comments.findByArticleId(articles.get(slug).id()).stream().toList();
    }

    /** The transaction fails if the article is deleted meanwhile, so no comment can come after the clean-up. */
    Comment add(String slug, User author, String body) {
        long id = mapper.counters("ids").add("comment", 1);
        return articles.inTransaction(slug, (tx, article) -> {
            Comment comment = new Comment(id, article.id(), author.id(), body, Instant.now());
            tx.insert(comments, comment);
            return comment;
        });
    }

    void delete(String slug, long id, User user) {
        long articleId = articles.get(slug).id();
        Comment comment = comments.get(id)
                .filter(found -> found.articleId() == articleId)
                .orElseThrow(() -> ApiException.notFound("comment"));
        if (comment.authorId() != user.id()) {
            throw ApiException.forbidden("comment");
        }
        comments.delete(id);
    }
}
