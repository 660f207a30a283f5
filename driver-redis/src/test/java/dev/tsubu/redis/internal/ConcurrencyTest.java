package dev.tsubu.redis.internal;

import static dev.tsubu.redis.internal.Calls.admin;
import static dev.tsubu.redis.internal.Calls.fill;
import static dev.tsubu.redis.internal.Calls.get;
import static dev.tsubu.redis.internal.Calls.open;
import static dev.tsubu.redis.internal.Calls.statistic;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.spi.Driver;
import dev.tsubu.testkit.TestServer;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;

class ConcurrencyTest {
    @AutoClose
    private final TestServer server = TestServer.redis();

    @AutoClose
    private final Jedis admin = admin(server);

    @AutoClose
    private final Driver driver = open(server.uri());

    @Test
    void concurrentCallsReachTheServerTogether() {
        List<String> keys = fill(driver, "k", 32);

        try (Load load =
                new Load(32, id -> assertThat(get(driver, keys.get(id))).isEqualTo(keys.get(id)))) {
            load.awaitSteps(200);
        }

        assertThat(statistic(admin, "total_reads_processed:")).isLessThan(statistic(admin, "cmdstat_get:calls="));
    }

    @Test
    void interruptsHarmNoOtherCaller() throws Exception {
        runStorm(System.getProperty("java.home"), "platform");
    }

    @Test
    @Tag("slow")
    void interruptsOfVirtualThreadsHarmNoOtherCaller() throws Exception {
        assertThat(System.getenv("JAVA25_HOME"))
                .as("JAVA25_HOME, which scripts/test --full sets")
                .isNotNull();
        runStorm(System.getenv("JAVA25_HOME"), "virtual");
    }

    /** In a JVM of its own, this also shows that the driver prints nothing and lets the JVM end. */
    private void runStorm(String javaHome, String threads) throws Exception {
        Process storm = new ProcessBuilder(
                        Path.of(javaHome, "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        InterruptStorm.class.getName(),
                        server.uri(),
                        threads)
                .redirectErrorStream(true)
                .start();

        assertThat(storm.getInputStream()).hasContent("");
        assertThat(storm.waitFor()).isZero();
    }
}
