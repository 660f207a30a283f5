package dev.tsubu.examples.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URLEncoder;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Articles, their lists and their comments. */
abstract class ArticleRules {
    private final Blog blog;
    private final Client guest;
    private final Client ada;
    private final Client bob;

    ArticleRules(Blog blog) {
        this.blog = blog;
        this.guest = blog.guest();
        this.ada = blog.regulars().get(0);
        this.bob = blog.regulars().get(1);
    }

    @Test
    void slugFollowsTheTitleAndIsNeverShared() {
        String first = ada.publish("Green tea: why?", "z", "a", "z");
        assertThat(first).matches("/api/articles/green-tea-why-\\d+").isNotEqualTo(bob.publish("Green tea: why?"));
        Reply before = guest.get(first);

        Reply after = ada.put(first, "article", Map.of("title", "緑茶")).expect(200);

        assertThat(after.text("/article/body")).isEqualTo("Text");
        assertThat(after.each("/article/tagList", "")).containsExactly("z", "a");
        assertThat(after.text("/article/createdAt")).isEqualTo(before.text("/article/createdAt"));
        assertThat(Instant.parse(after.text("/article/updatedAt"))).isAfter(before.text("/article/updatedAt"));
        assertThat(guest.get("/api/articles/" + URLEncoder.encode(after.text("/article/slug"), UTF_8)))
                .isEqualTo(after);
        guest.get(first).expectError(404, "article", "not found");
    }

    @Test
    void onlyTheAuthorChangesAnArticle() {
        String article = ada.publish("Mine");

        bob.put(article, "article", Map.of("body", "Ours")).expectError(403, "article", "forbidden");
        bob.delete(article).expectError(403, "article", "forbidden");
        guest.delete(article).expect(401);

        assertThat(guest.get(article).text("/article/body")).isEqualTo("Text");
    }

    @Test
    void filtersCombineWithTheirTotalsAndPages() {
        Client cy = blog.newUser();
        Client di = blog.newUser();
        String tag = blog.newName() + " & #:/";
        for (String article : List.of(cy.publish("1", tag), cy.publish("2"), ada.publish("3", tag))) {
            di.post(article + "/favorite").expect(200);
        }
        cy.publish("4", tag);
        String tagged = "&tag=" + URLEncoder.encode(tag, UTF_8);
        String byCy = "&author=" + cy.name();
        String liked = "&favorited=" + di.name();

        assertThat(list("&limit=3").each("/articles", "/title")).containsExactly("4", "3", "2");
        list(tagged).expectList(3, "4", "3", "1");
        list(byCy).expectList(3, "4", "2", "1");
        list(liked).expectList(3, "3", "2", "1");
        list(tagged + byCy).expectList(2, "4", "1");
        list(tagged + liked).expectList(2, "3", "1");
        list(byCy + liked).expectList(2, "2", "1");
        list(tagged + byCy + liked).expectList(1, "1");
        list(tagged + "&limit=1&offset=1").expectList(3, "3");
        list(liked + "&limit=1&offset=2").expectList(3, "1");
        list(byCy + "&offset=3").expectList(3);
        list("&author=nobody").expectList(0);
        list("&favorited=nobody").expectList(0);
        list("&favorited=" + cy.name()).expectList(0);
        assertThat(di.get("/api/articles?" + byCy).each("/articles", "/favorited"))
                .containsExactly("false", "true", "true");
        assertThat(list(byCy).json().at("/articles/0").propertyNames())
                .hasSize(9)
                .doesNotContain("body");
    }

    @Test
    void feedMergesTheAuthorsWhoAreFollowed() {
        Client reader = blog.regulars().get(3);
        Client cy = blog.newUser();
        Client di = blog.newUser();
        cy.publish("1");
        di.publish("2");
        ada.publish("Not followed");
        cy.publish("3");
        reader.get("/api/articles/feed").expectList(0);

        reader.post("/api/profiles/" + cy.name() + "/follow");
        reader.post("/api/profiles/" + di.name() + "/follow");

        reader.get("/api/articles/feed").expectList(3, "3", "2", "1");
        reader.get("/api/articles/feed?limit=1&offset=1").expectList(3, "2");
        assertThat(reader.get("/api/articles/feed").each("/articles", "/author/following"))
                .containsOnly("true");
        reader.delete("/api/profiles/" + cy.name() + "/follow");
        reader.get("/api/articles/feed").expectList(1, "2");
        guest.get("/api/articles/feed").expect(401);
    }

    @Test
    void tagsInUseAreListedMostUsedFirst() {
        String common = blog.newName();
        String rare = blog.newName();
        ada.publish("One", common);
        String both = ada.publish("Two", rare, common);
        assertThat(guest.tags()).containsSubsequence(common, rare);

        ada.put(both, "article", Map.of("tagList", List.of())).expect(200);

        assertThat(guest.tags()).contains(common).doesNotContain(rare);
    }

    @Test
    void commentsComeInOrderAndOnlyTheirAuthorDeletesThem() {
        String article = ada.publish("Discuss");
        String id = bob.comment(article, "First").expect(201).text("/comment/id");
        ada.comment(article, "Second");
        assertThat(guest.get(article + "/comments").each("/comments", "/author/username"))
                .containsExactly(bob.name(), ada.name());

        ada.delete(article + "/comments/" + id).expectError(403, "comment", "forbidden");
        bob.delete(ada.publish("Another") + "/comments/" + id).expectError(404, "comment", "not found");
        bob.delete(article + "/comments/" + id).expect(204);

        assertThat(guest.get(article + "/comments").each("/comments", "/body")).containsExactly("Second");
    }

    private Reply list(String query) {
        return guest.get("/api/articles?" + query);
    }
}
