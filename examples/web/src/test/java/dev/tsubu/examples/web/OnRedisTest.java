package dev.tsubu.examples.web;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.testkit.TestServer;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;

/** The service on a real Redis. */
class OnRedisTest extends BlogContract {
    private TestServer redis;
    private Jedis plain;
    private Blog blog;

    @BeforeAll
    void start() {
        redis = TestServer.redis();
        plain = new Jedis("127.0.0.1", redis.port(), 60_000);
        blog = new Blog(redis.uri() + "?timeout=60s");
    }

    @AfterAll
    void stop() {
        blog.close();
        plain.close();
        redis.close();
    }

    @Override
    Blog blog() {
        return blog;
    }

    @Test
    void eachUseRenewsALoginAndTheStoreNeverSeesItsToken() {
        Set<String> before = plain.keys("login:*");
        Client ada = blog.newUser();
        String key = plain.keys("login:*").stream()
                .filter(one -> !before.contains(one))
                .findAny()
                .orElseThrow();
        assertThat(key).doesNotContain(ada.token());
        plain.expire(key, 600);

        ada.get("/api/user").expect(200);
        assertThat(plain.ttl(key)).isBetween(1_200L, 1_800L);

        plain.pexpireAt(key, 1);
        ada.get("/api/user").expect(401);
    }

    @Test
    void cleanupThatStopsHalfwayIsFinishedByTheNextAndLeavesNoKey() {
        Client ada = blog.regulars().get(0);
        blog.cleanUp();
        Map<String, Long> before = rowsAndEntries();
        String article = ada.publish("Short-lived", blog.newName());
        ada.post(article + "/favorite").expect(200);
        ada.comment(article, "Nice").expect(201);
        ada.delete(article).expect(204);

        plain.aclSetUser("default", "resetkeys", "~[^f]*");
        try {
            assertThatThrownBy(blog::cleanUp).hasMessageContaining("favorite");
        } finally {
            plain.aclSetUser("default", "allkeys");
        }
        assertThat(rowsAndEntries()).isNotEqualTo(before);
        blog.cleanUp();

        assertThat(rowsAndEntries()).isEqualTo(before);
    }

    @Test
    void outageIsUnavailableNotLoggedOut() {
        try (TestServer failing = TestServer.redis();
                Blog cutOff = new Blog(failing.uri() + "?timeout=500ms")) {
            failing.kill();

            new Client(cutOff, "ada", "any").get("/api/user").expectError(503, "store", "is busy or down");
            cutOff.guest().get("/actuator/health").expect(503);
        }
        blog.guest().get("/actuator/health").expect(200);
    }

    @Test
    void operationsShowInTheMetrics() {
        blog.guest().tags();

        blog.guest()
                .get("/actuator/metrics/tsubu.operations?tag=table:tag&tag=operation:query")
                .expect(200);
    }

    /** Returns the keys of rows, unique values and ordered sets, the last with their sizes. */
    private Map<String, Long> rowsAndEntries() {
        return plain.keys("*:*").stream()
                .filter(key -> !key.startsWith("#count:"))
                .collect(toMap(key -> key, key -> plain.type(key).equals("zset") ? plain.zcard(key) : 1));
    }
}
