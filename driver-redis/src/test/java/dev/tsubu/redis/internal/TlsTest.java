package dev.tsubu.redis.internal;

import static dev.tsubu.redis.internal.Calls.admin;
import static dev.tsubu.redis.internal.Calls.await;
import static dev.tsubu.redis.internal.Calls.brief;
import static dev.tsubu.redis.internal.Calls.get;
import static dev.tsubu.redis.internal.Calls.open;
import static dev.tsubu.redis.internal.Calls.put;
import static dev.tsubu.redis.internal.Calls.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.Mapper;
import dev.tsubu.StoreUnavailableException;
import dev.tsubu.redis.RedisDrivers;
import dev.tsubu.spi.Driver;
import dev.tsubu.testkit.TestServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLHandshakeException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import redis.clients.jedis.Jedis;

class TlsTest {
    private static Certificate certificate;

    private final int port = freePort();

    @BeforeAll
    static void makeCertificate(@TempDir Path directory) throws Exception {
        certificate = new Certificate(directory);
    }

    @ParameterizedTest
    @ValueSource(strings = {"TLSv1.2", "TLSv1.3"})
    void carriesSmallAndLargeValuesAndSurvivesARestart(String protocol) {
        try (TestServer server = certificate.redis(port, "--tls-protocols " + protocol);
                Driver driver = RedisDrivers.open("rediss://127.0.0.1:" + port, certificate.context())) {
            put(driver, "k", "v");
            server.kill();
            server.start();

            try (Load load = new Load(8, id -> {
                String value = (id + " ").repeat(id == 0 ? 1 << 20 : id * 1_000);
                put(driver, "k" + id, value);
                assertThat(value.equals(get(driver, "k" + id))).isTrue();
            })) {
                load.awaitSteps(3);
            }
        }
    }

    @Test
    void mapperTakesADriverMadeByHand() {
        String uri = "rediss://127.0.0.1:" + port;
        SSLContext tls = certificate.context();
        try (TestServer server = certificate.redis(port, "--tls-auth-clients yes");
                Jedis admin = admin(server)) {
            Driver driver = RedisDrivers.open(uri, tls);
            try (Mapper mapper = Mapper.builder(driver)
                    .namespace("shop/")
                    .timeout(Duration.ofSeconds(30))
                    .build()) {
                mapper.ping();
            }

            assertThat(admin.info("commandstats")).contains("cmdstat_ping:calls=1");
        }
    }

    @Test
    void refusesACertificateThatIsForAnotherHostOrUntrusted() {
        try (TestServer server = certificate.redis(port, "--tls-auth-clients no")) {
            assertRefused(RedisDrivers.open("rediss://localhost:" + port, certificate.context()), "localhost");
            assertRefused(open("rediss://127.0.0.1:" + port), "certification path");
            try (Jedis admin = admin(server)) {
                assertThat(admin.dbSize()).isZero();
            }
        }
    }

    @Test
    void handshakeWithAFrozenServerEndsAtTheDeadline() {
        try (TestServer server = certificate.redis(port, "--tls-auth-clients no");
                Driver driver = RedisDrivers.open("rediss://127.0.0.1:" + port, certificate.context())) {
            server.freeze();

            assertThatThrownBy(() -> driver.write(write("k", "v"), brief()))
                    .isInstanceOf(StoreUnavailableException.class);
        }
    }

    @Test
    void verifiesTheNodesThatAClusterNames() {
        String flags = "--cluster-enabled yes --tls-cluster yes --cluster-port " + freePort() + " --requirepass pw";
        String uri = "rediss-cluster://:pw@127.0.0.1:" + port;
        try (TestServer server = certificate.redis(port, flags);
                Jedis admin = admin(server);
                Driver driver = RedisDrivers.open(uri, certificate.context())) {
            admin.auth("pw");
            admin.clusterAddSlotsRange(0, 16_383);
            await(() -> admin.clusterInfo().contains("cluster_state:ok"));
            put(driver, "k", "v");
            assertThat(admin.get("k")).isEqualTo("v");

            admin.configSet(
                    Map.of("cluster-announce-hostname", "localhost", "cluster-preferred-endpoint-type", "hostname"));
            assertRefused(RedisDrivers.open(uri, certificate.context()), "localhost");
        }
    }

    @Test
    void verifiesSentinelsAndLogsInToThemWithTheirOwnCredentials() {
        int sentinelPort = freePort();
        String flags = "--user watcher on >guard +@all --user default off --tls-replication yes"
                + " --sentinel monitor main 127.0.0.1 " + port + " 1 --sentinel auth-pass main pw";
        String uri = "rediss-sentinel://:pw@%s:" + sentinelPort + "/2?master=main&sentinelUser=watcher"
                + "&sentinelPassword=guard";
        try (TestServer master = certificate.redis(port, "--requirepass pw");
                TestServer sentinel = certificate.redis(sentinelPort, flags);
                Jedis admin = admin(master);
                Driver driver = RedisDrivers.open(uri.formatted("127.0.0.1"), certificate.context())) {
            put(driver, "k", "v");
            admin.auth("pw");
            admin.select(2);
            assertThat(admin.get("k")).isEqualTo("v");
            assertRefused(RedisDrivers.open(uri.formatted("localhost"), certificate.context()), "localhost");

            sentinel.kill();
            assertThat(get(driver, "k")).isEqualTo("v");
        }
    }

    @ParameterizedTest
    @CsvSource({"redis://HOST, needs the scheme rediss://", "rediss://HOST?namespace=a, builder"})
    void driverMadeByHandRefusesWhatItWouldIgnore(String uri, String reason) {
        try (TestServer server = TestServer.redis()) {
            String own = uri.replace("HOST", "127.0.0.1:" + server.port());

            assertThatThrownBy(() -> RedisDrivers.open(own, certificate.context()))
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessageContaining(reason);
        }
    }

    private static void assertRefused(Driver driver, String reason) {
        try (driver) {
            assertThatThrownBy(() -> put(driver, "k", "v"))
                    .isInstanceOf(StoreUnavailableException.class)
                    .hasMessageContaining(reason)
                    .hasStackTraceContaining(SSLHandshakeException.class.getName());
        }
    }

    private static int freePort() {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
