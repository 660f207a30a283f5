package dev.tsubu.examples.web.articles;

import dev.tsubu.examples.web.api.Form;
import dev.tsubu.examples.web.profiles.Profile;
import dev.tsubu.examples.web.users.User;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

@RestController
@RequestMapping("/api/articles")
class ArticleController {
    private final Articles articles;
    private final ArticleViews views;

    ArticleController(Articles articles, ArticleViews views) {
        this.articles = articles;
        this.views = views;
    }

    @PostMapping
    @ResponseStatus(HttpStatus.CREATED)
    Map<String, ArticleView> publish(User me, @RequestBody JsonNode request) {
        Draft draft = new Form(request, "article").over(Map.of("tagList", List.of()), Draft.class);
        // Nothing is read after the write: if that read failed, the client would try again and publish twice.
        return Map.of("article", ArticleView.of(articles.publish(me, draft), true, false, Profile.of(me, false)));
    }

    @GetMapping("/{slug}")
    Map<String, ArticleView> get(@Nullable User me, @PathVariable String slug) {
        return reply(articles.get(slug), me);
    }

    @PutMapping("/{slug}")
    Map<String, ArticleView> edit(User me, @PathVariable String slug, @RequestBody JsonNode request) {
        Form form = new Form(request, "article");
        // Read before the write, since a client that tried again would not find the old slug.
        boolean favorite = views.isFavorite(articles.get(slug), me);
        Article edited = articles.edit(slug, me, old -> form.over(old, Draft.class));
        return Map.of("article", ArticleView.of(edited, true, favorite, Profile.of(me, false)));
    }

    @DeleteMapping("/{slug}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void delete(User me, @PathVariable String slug) {
        articles.delete(slug, me);
    }

    @PostMapping("/{slug}/favorite")
    Map<String, ArticleView> favorite(User me, @PathVariable String slug) {
        return reply(articles.favorite(slug, me), me);
    }

    @DeleteMapping("/{slug}/favorite")
    Map<String, ArticleView> unfavorite(User me, @PathVariable String slug) {
        return reply(articles.unfavorite(slug, me), me);
    }

    private Map<String, ArticleView> reply(Article article, @Nullable User me) {
        return Map.of("article", views.whole(article, me));
    }
}
