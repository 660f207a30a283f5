package dev.tsubu.examples.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.testkit.TestServer;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;
import redis.clients.jedis.Jedis;
import tools.jackson.databind.json.JsonMapper;

/** The service over HTTP, against real Redis. */
class WebApplicationTest {
    private static final HttpClient HTTP = HttpClient.newHttpClient();

    private static TestServer redis;
    private static ConfigurableApplicationContext service;

    @BeforeAll
    static void start() {
        redis = TestServer.redis();
        service = SpringApplication.run(
                WebApplication.class,
                "--tsubu.url=" + redis.uri() + "?timeout=5s",
                "--server.port=0",
                "--logging.level.root=error",
                "--spring.main.banner-mode=off");
    }

    @AfterAll
    static void stop() {
        service.close();
        redis.close();
    }

    @Test
    void loginLastsUntilLogout() {
        String token = signUpAndLogIn("ada@example.com");
        assertThat(withToken("GET", "/me", token).body())
                .contains("ada@example.com")
                .doesNotContain("password");

        assertThat(withToken("DELETE", "/login", token).statusCode()).isEqualTo(204);

        assertThat(withToken("GET", "/me", token).statusCode()).isEqualTo(401);
    }

    @Test
    void oneOfRacingSignUpsGetsTheEmailWhateverItsCase() {
        List<CompletableFuture<HttpResponse<String>>> racing = Stream.of("bob", "Bob", "BOB", "bob")
                .map(name -> post("/accounts", name + "@example.com", "secret"))
                .toList();

        assertThat(racing.stream().map(response -> response.join().statusCode()))
                .containsExactlyInAnyOrder(201, 409, 409, 409);
    }

    @Test
    void wrongPasswordIsRefused() {
        signUpAndLogIn("cy@example.com");

        assertThat(post("/login", "cy@example.com", "wrong").join().statusCode())
                .isEqualTo(401);
    }

    @Test
    void badEmailIsRefusedByName() {
        HttpResponse<String> response =
                post("/accounts", "no address", "secret").join();

        assertThat(response.statusCode()).isEqualTo(400);
        assertThat(response.body()).contains("email must be");
    }

    @Test
    void eachUseRenewsTheLogin() {
        String token = signUpAndLogIn("di@example.com");
        try (Jedis plain = new Jedis("127.0.0.1", redis.port())) {
            assertThat(plain.expire("login:" + token, 120)).isOne();

            withToken("GET", "/me", token);

            assertThat(plain.ttl("login:" + token)).isBetween(1_700L, 1_800L);
        }
    }

    @Test
    void operationsShowInTheMetrics() {
        signUpAndLogIn("ed@example.com");

        assertThat(get("/actuator/metrics/tsubu.operations?tag=table:login&tag=operation:put")
                        .statusCode())
                .isEqualTo(200);
    }

    @Test
    void outageIsUnavailableNotLoggedOut() {
        String token = signUpAndLogIn("flo@example.com");
        assertThat(get("/actuator/health").statusCode()).isEqualTo(200);
        redis.kill();
        try {
            assertThat(withToken("GET", "/me", token).statusCode()).isEqualTo(503);
            assertThat(get("/actuator/health").statusCode()).isEqualTo(503);
        } finally {
            redis.start();
        }
        assertThat(get("/actuator/health").statusCode()).isEqualTo(200);
    }

    private static String signUpAndLogIn(String email) {
        assertThat(post("/accounts", email, "secret").join().statusCode()).isEqualTo(201);
        return JsonMapper.shared()
                .readTree(post("/login", email, "secret").join().body())
                .get("token")
                .asString();
    }

    private static CompletableFuture<HttpResponse<String>> post(String path, String email, String password) {
        String body = JsonMapper.shared().writeValueAsString(Map.of("email", email, "password", password));
        return send(request(path).header("Content-Type", "application/json").POST(BodyPublishers.ofString(body)));
    }

    private static HttpResponse<String> withToken(String method, String path, String token) {
        return send(request(path).header("Login-Token", token).method(method, BodyPublishers.noBody()))
                .join();
    }

    private static HttpResponse<String> get(String path) {
        return send(request(path)).join();
    }

    private static HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(
                URI.create("http://127.0.0.1:" + service.getEnvironment().getProperty("local.server.port") + path));
    }

    private static CompletableFuture<HttpResponse<String>> send(HttpRequest.Builder request) {
        return HTTP.sendAsync(request.build(), BodyHandlers.ofString());
    }
}
