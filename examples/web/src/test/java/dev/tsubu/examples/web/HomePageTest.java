package dev.tsubu.examples.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.Mapper;
import dev.tsubu.examples.web.articles.Article;
import dev.tsubu.examples.web.articles.ArticleTable;
import dev.tsubu.examples.web.users.UserTable;
import dev.tsubu.testkit.TestServer;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;

/** What the newest 20 of 3,000 articles and their total cost, on a Redis that nothing but the service has set up. */
class HomePageTest {
    private static final int ARTICLES = 3_000;
    private static final String BODY = "x".repeat(5_000);
    private static final long LIMIT = 150_000;

    @AutoClose
    private final TestServer redis = TestServer.redis();

    @AutoClose
    private final Jedis plain = new Jedis("127.0.0.1", redis.port(), 60_000);

    @Test
    void homePageReadsUnder150Kilobytes() {
        try (Blog blog = new Blog(redis.uri() + "?timeout=60s")) {
            Client reader = blog.newUser();
            long author = blog.bean(UserTable.class)
                    .findByUsername(reader.name())
                    .orElseThrow()
                    .id();
            long first = blog.bean(Mapper.class).counters("ids").add("article", ARTICLES) - ARTICLES + 1;
            Instant now = Instant.now();
            blog.bean(ArticleTable.class)
                    .putAll(LongStream.range(first, first + ARTICLES)
                            .mapToObj(id -> new Article(
                                    id,
                                    "tea-" + id,
                                    author,
                                    "Tea",
                                    "About it",
                                    BODY,
                                    Set.of("tea", "t" + id % 50),
                                    0,
                                    now,
                                    now))
                            .toList());

            measure(blog, reader);
        }
    }

    @Test
    @Tag("slow")
    void soItDoesWhenTwentyAuthorsWroteThemOverHttp() {
        try (Blog blog = new Blog(redis.uri() + "?timeout=60s")) {
            List<Client> authors = Stream.generate(blog::newUser).limit(20).toList();
            for (int n = 0; n < ARTICLES; n++) {
                Map<String, ?> fields = Map.of(
                        "title",
                        "Tea",
                        "description",
                        "About it",
                        "body",
                        BODY,
                        "tagList",
                        List.of("tea", "t" + n % 50));
                authors.get(n % 20).post("/api/articles", "article", fields).expect(201);
            }

            measure(blog, authors.get(0));
        }
    }

    private void measure(Blog blog, Client reader) {
        long asGuest = bytesBesideUpkeep(blog.guest());
        long signedIn = bytesBesideUpkeep(reader);
        blog.restart();
        long firstRequest = bytesOfHomePage(reader);

        System.out.printf(
                "Home page: %d bytes as a guest, %d signed in, %d after a restart%n", asGuest, signedIn, firstRequest);
        assertThat(List.of(asGuest, signedIn, firstRequest))
                .allSatisfy(bytes -> assertThat(bytes).isBetween(20L * BODY.length(), LIMIT));
    }

    /** Upkeep checks a new table's rows once in the background, and Redis counts those bytes too. */
    private long bytesBesideUpkeep(Client client) {
        long bytes = bytesOfHomePage(client);
        for (int tries = 0; tries < 200 && bytes > LIMIT; tries++) {
            bytes = bytesOfHomePage(client);
        }
        return bytes;
    }

    private long bytesOfHomePage(Client client) {
        plain.configResetStat();
        client.get("/api/articles")
                .expectList(ARTICLES, Collections.nCopies(20, "Tea").toArray(String[]::new));
        return Long.parseLong(plain.info("stats").replaceAll("(?s).*total_net_output_bytes:(\\d+).*", "$1"));
    }
}
