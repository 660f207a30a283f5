package dev.tsubu.it.builds;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.it.Folder;
import dev.tsubu.spi.Deadline;
import dev.tsubu.testkit.TestServer;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import redis.clients.jedis.Jedis;

/** An application under the parent POM of each Spring Boot, run from its fat jar against Redis. */
@Tag("slow")
class SpringBootTest {
    private static final Path SOURCES = Path.of("src/test/resources/boot");

    private final HttpClient http = HttpClient.newHttpClient();
    private final int port = TestServer.freePort();

    @ParameterizedTest
    @CsvSource({
        "3.5.16, spring-boot-starter-web",
        "4.0.10, spring-boot-starter-webmvc",
        "4.1.3, spring-boot-starter-webmvc",
        "4.2.0, spring-boot-starter-webmvc"
    })
    void fatJarHasTablesCachesMetricsAndHealth(String boot, String webStarter, @TempDir Path folder) throws Exception {
        build(boot, webStarter, folder);
        try (TestServer redis = TestServer.redis();
                Jedis admin = new Jedis("127.0.0.1", redis.port(), 60_000)) {
            Process application = start(folder, redis);
            try {
                awaitStart(application, folder.resolve("log"));
                assertTables();
                assertCaches(admin);
                assertMetrics();
                assertHealth(redis, admin);
            } finally {
                application.destroyForcibly().waitFor();
            }
        }
    }

    private void assertTables() throws Exception {
        get("/put/1/ada");

        assertThat(get("/find/ada")).isEqualTo(account("ada"));
        assertThat(get("/near/1")).isEqualTo(account("ada"));
    }

    private void assertCaches(Jedis admin) throws Exception {
        assertThat(get("/cached/1")).isEqualTo(account("ada"));
        assertThat(admin.ttl("tsubu.cache.accounts:long=1")).isPositive();
        get("/put/1/bob");
        assertThat(get("/cached/1")).isEqualTo(account("ada"));

        get("/cache/1/eve");
        assertThat(get("/synced/1")).isEqualTo(account("eve"));

        get("/evict/1");
        assertThat(get("/synced/1")).isEqualTo(account("bob"));

        get("/put/1/joe");
        get("/clear");
        assertThat(get("/cached/1")).isEqualTo(account("joe"));
    }

    private void assertMetrics() throws Exception {
        assertThat(get("/actuator/metrics/tsubu.operations?tag=table:account&tag=operation:put"))
                .containsPattern("\"COUNT\",\"value\":3\\.0");
        assertThat(get("/actuator/metrics/tsubu.nearcache.misses")).contains("\"value\":1.0", "hotAccounts");
        assertThat(get("/actuator/metrics")).contains("tsubu.transaction.retries");
    }

    private void assertHealth(TestServer redis, Jedis admin) throws Exception {
        String health = "/actuator/health/tsubu";
        assertThat(get(health)).contains("\"UP\"");

        admin.configSet("maxmemory", "1");
        assertThat(get(health)).contains("\"DOWN\"");
        redis.kill();
        assertThat(get(health)).contains("\"DOWN\"");

        redis.start();
        assertThat(get(health)).contains("\"UP\"");
    }

    private static void build(String boot, String webStarter, Path folder) throws IOException {
        Artifacts artifacts = Artifacts.publishTo(folder.resolve("published")).withSpringAndRedis();
        Folder project = new Folder(folder, Map.of("MAVEN_OPTS", "-XX:TieredStopAtLevel=1"));
        project.write("pom.xml", Files.readString(SOURCES.resolve("pom.xml")).replace("BOOT_VERSION", boot));
        project.write("src/main/java/shop/Shop.java", Files.readString(SOURCES.resolve("Shop.java")));
        project.maven(
                folder.resolve("local-repository"),
                "-Dtsubu.repository=" + artifacts.repository().toUri(),
                "-Dtsubu.version=" + artifacts.version(),
                "-Dweb.starter=" + webStarter,
                "-Dmaven.test.skip",
                "package");
    }

    private Process start(Path folder, TestServer redis) throws IOException {
        return new ProcessBuilder(
                        Folder.JAVA,
                        "-XX:TieredStopAtLevel=1",
                        "-jar",
                        folder.resolve("target/shop-1.jar").toString(),
                        "--server.address=127.0.0.1",
                        "--server.port=" + port,
                        "--tsubu.url=" + redis.uri() + "?timeout=30s",
                        "--tsubu.cache.enabled=true",
                        "--management.endpoints.web.exposure.include=health,metrics",
                        "--management.endpoint.health.show-components=always")
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile())
                .start();
    }

    private void awaitStart(Process application, Path log) throws Exception {
        for (Deadline deadline = Deadline.after(Duration.ofMinutes(3)); ; Thread.sleep(200)) {
            try {
                get("/actuator");
                return;
            } catch (ConnectException notYet) {
                assertThat(application.isAlive() && !deadline.hasPassed())
                        .as("the application starts:%n%s", Files.readString(log))
                        .isTrue();
            }
        }
    }

    private String get(String path) throws Exception {
        return http.send(
                        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
                                .build(),
                        BodyHandlers.ofString())
                .body();
    }

    private static String account(String email) {
        return "{\"id\":1,\"email\":\"" + email + "\"}";
    }
}
