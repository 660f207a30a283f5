package dev.tsubu.redis.internal;

import static dev.tsubu.redis.internal.Calls.admin;
import static dev.tsubu.redis.internal.Calls.await;
import static dev.tsubu.redis.internal.Calls.brief;
import static dev.tsubu.redis.internal.Calls.get;
import static dev.tsubu.redis.internal.Calls.open;
import static dev.tsubu.redis.internal.Calls.put;
import static dev.tsubu.redis.internal.Calls.write;
import static dev.tsubu.testkit.TestServer.freePort;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.Mapper;
import dev.tsubu.StoreUnavailableException;
import dev.tsubu.redis.RedisDrivers;
import dev.tsubu.spi.Driver;
import dev.tsubu.testkit.TestServer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.IntStream;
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
    private static final String CLUSTER = "--cluster-enabled yes --tls-cluster yes --cluster-announce-ip 127.0.0.1";

    private static Certificate certificate;
    private static Certificate named;

    private final int port = freePort();

    @BeforeAll
    static void makeCertificates(@TempDir Path first, @TempDir Path second) throws Exception {
        certificate = new Certificate(first, "ip:127.0.0.1");
        named = new Certificate(second, "dns:localhost");
    }

    @ParameterizedTest
    @ValueSource(strings = {"TLSv1.2", "TLSv1.3"})
    void carriesSmallAndLargeValuesAndSurvivesARestart(String protocol) {
        try (TestServer server = certificate.redis(port, "--tls-protocols " + protocol);
                Driver driver = RedisDrivers.open("rediss://127.0.0.1:" + port, certificate.context())) {
            put(driver, "k", "v");
            server.kill();
            server.start();

            String large = "0123456789".repeat(200_000);
            put(driver, "large", large);
            assertThat(large.equals(get(driver, "large"))).isTrue();
            try (Load load = new Load(8, id -> {
                String value = (id + " ").repeat(id == 0 ? 20_000 : id * 1_000);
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
    void nodeThatAClusterAnnouncesByAddressMayHaveACertificateForTheNameInTheUri() {
        String uri = "rediss-cluster://:pw@localhost:" + port;
        try (TestServer server = named.redis(port, CLUSTER + " --requirepass pw");
                Jedis admin = admin(server);
                Driver driver = RedisDrivers.open(uri, named.context())) {
            admin.auth("pw");
            takeEverySlot(admin);

            put(driver, "k", "v");

            assertThat(admin.get("k")).isEqualTo("v");
            assertRefused(RedisDrivers.open(uri.replace("localhost", "127.0.0.1"), named.context()), "127.0.0.1");
        }
    }

    @Test
    void nodeThatAClusterAnnouncesByAnotherNameNeedsACertificateForThatName() {
        try (TestServer server = certificate.redis(port, CLUSTER);
                Jedis admin = admin(server);
                Driver driver = RedisDrivers.open("rediss-cluster://127.0.0.1:" + port, certificate.context())) {
            takeEverySlot(admin);
            put(driver, "k", "v");
            assertThat(admin.get("k")).isEqualTo("v");

            admin.configSet("cluster-announce-ip", "localhost");
            await(() -> admin.clusterNodes().contains("localhost"));
            assertRefused(RedisDrivers.open("rediss-cluster://127.0.0.1:" + port, certificate.context()), "localhost");
        }
    }

    @Test
    @SuppressWarnings("try") // The sentinel only has to run.
    void masterThatSentinelsNameByAddressMayHaveACertificateForTheNameInTheUri() {
        int sentinelPort = freePort();
        String flags = "--tls-replication yes --sentinel monitor main 127.0.0.1 " + port + " 1";
        try (TestServer master = named.redis(port, "--tls-auth-clients yes");
                TestServer sentinel = named.redis(sentinelPort, flags);
                Jedis admin = admin(master);
                Driver driver = RedisDrivers.open(
                        "rediss-sentinel://localhost:" + sentinelPort + "?master=main", named.context())) {
            put(driver, "k", "v");

            assertThat(admin.get("k")).isEqualTo("v");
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

    private static void takeEverySlot(Jedis node) {
        node.clusterAddSlots(IntStream.range(0, 16_384).toArray());
        await(() -> node.clusterInfo().contains("cluster_state:ok"));
    }
}
