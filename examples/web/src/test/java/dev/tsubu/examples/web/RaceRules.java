package dev.tsubu.examples.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Requests that arrive together. */
abstract class RaceRules {
    private final Blog blog;
    private final Client guest;
    private final List<Client> users;

    RaceRules(Blog blog) {
        this.blog = blog;
        this.guest = blog.guest();
        this.users = blog.regulars();
    }

    @Test
    void oneRegistrationGetsTheEmailWhateverItsCase() {
        String email = blog.newName() + "@example.com";
        List<String> names = Stream.generate(blog::newName).limit(3).toList();

        List<Reply> replies =
                Together.run(3, n -> guest.register(names.get(n), n == 0 ? email.toUpperCase(Locale.ROOT) : email));

        assertThat(replies).map(Reply::status).containsExactlyInAnyOrder(201, 409, 409);
        assertThat(names)
                .map(name -> guest.get("/api/profiles/" + name).status())
                .containsExactlyInAnyOrder(200, 404, 404);
    }

    @Test
    void oneRegistrationGetsTheName() {
        String name = blog.newName();

        List<Reply> replies = Together.run(3, n -> guest.register(name, name + "." + n + "@example.com"));

        assertThat(replies).map(Reply::status).containsExactlyInAnyOrder(201, 409, 409);
    }

    @Test
    void countOfFavoritesIsTheNumberOfUsersWhoHaveOne() {
        String article = users.get(0).publish("Popular");

        for (int round = 0; round < 3; round++) {
            Together.run(12, n -> users.get(n % 4).post(article + "/favorite").expect(200));
            assertThat(guest.get(article).text("/article/favoritesCount")).isEqualTo("4");

            Together.run(
                    12,
                    n -> users.get(n % 4)
                            .send(n % 4 == 0 ? "POST" : "DELETE", article + "/favorite", "")
                            .expect(200));
            assertThat(guest.get(article).text("/article/favoritesCount")).isEqualTo("1");
            assertThat(users)
                    .map(user -> user.get(article).text("/article/favorited"))
                    .containsExactly("true", "false", "false", "false");
        }
    }

    @Test
    void listsAndTagsAgreeWithTheEditsThatWon() {
        Client ada = users.get(0);
        List<String> tags = Stream.generate(blog::newName).limit(6).toList();
        List<String> articles = List.of(ada.publish("1", tags.get(0)), ada.publish("2", tags.get(0)));

        for (int round = 0; round < 3; round++) {
            Together.run(
                    10,
                    n -> n < 2
                            ? users.get(1).post(articles.get(n) + "/favorite").expect(200)
                            : ada.put(articles.get(n % 2), "article", Map.of("tagList", tags.subList(n / 2, n / 2 + 2)))
                                    .expect(200));

            List<Reply> now = List.of(guest.get(articles.get(1)), guest.get(articles.get(0)));
            assertThat(now).map(one -> one.text("/article/favoritesCount")).containsOnly("1");
            List<String> listed = guest.tags();
            for (String tag : tags) {
                String[] titles = now.stream()
                        .filter(one -> one.each("/article/tagList", "").contains(tag))
                        .map(one -> one.text("/article/title"))
                        .toArray(String[]::new);
                guest.get("/api/articles?tag=" + tag).expectList(titles.length, titles);
                assertThat(listed.contains(tag)).as("%s is listed", tag).isEqualTo(titles.length > 0);
            }
        }
        articles.forEach(article -> ada.delete(article).expect(204));
        assertThat(guest.tags()).doesNotContainAnyElementsOf(tags);
    }
}
