package dev.tsubu.redis.internal;

import static dev.tsubu.redis.internal.Calls.admin;
import static dev.tsubu.redis.internal.Calls.brief;
import static dev.tsubu.redis.internal.Calls.drain;
import static dev.tsubu.redis.internal.Calls.get;
import static dev.tsubu.redis.internal.Calls.increment;
import static dev.tsubu.redis.internal.Calls.open;
import static dev.tsubu.redis.internal.Calls.put;
import static dev.tsubu.redis.internal.Calls.scan;
import static dev.tsubu.redis.internal.Calls.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.StoreUnavailableException;
import dev.tsubu.redis.RedisDrivers;
import dev.tsubu.spi.Driver;
import dev.tsubu.testkit.TestServer;
import java.net.PasswordAuthentication;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.params.ClientKillParams;

class LoginTest {
    @AutoClose
    private static final TestServer SERVER = TestServer.redis(
            "--requirepass", "p@ss/word", "--user", "app", "on", ">hunter2", "~*", "+@all", "-@dangerous");

    @ParameterizedTest
    @ValueSource(strings = {":p@ss%2Fword@", "p%40ss%2Fword@", "default:p%40ss%2Fword@", "app:hunter2@"})
    void logsInAsRedisUsersWriteIt(String credentials) {
        try (Driver driver = open(uri(credentials))) {
            put(driver, credentials, "0");

            assertThat(increment(driver, credentials)).isTrue();
            assertThat(drain(scan(driver, credentials))).containsOnly(credentials);
        }
    }

    @ParameterizedTest
    @CsvSource({"'', needs a password", ":hunter3@, WRONGPASS", "nobody:hunter2@, WRONGPASS"})
    void failedLoginSaysWhyWithoutThePassword(String credentials, String reason) {
        try (Driver driver = open(uri(credentials))) {
            assertThatThrownBy(() -> put(driver, "k", "v"))
                    .isInstanceOf(StoreUnavailableException.class)
                    .hasMessageContaining(reason)
                    .hasMessageNotContaining("hunter");
        }
    }

    @Test
    void everyConnectionUsesTheDatabaseOfTheUri() throws InterruptedException {
        try (Driver driver = open(uri("app:hunter2@") + "/3");
                Jedis admin = admin(SERVER)) {
            admin.auth("p@ss/word");
            put(driver, "before", "v");
            admin.clientKill(ClientKillParams.clientKillParams().user("app"));
            // The driver looks for a close only on a connection that has been idle for a millisecond.
            Thread.sleep(2);
            put(driver, "after", "v");

            assertThat(admin.exists("before", "after")).isZero();
            admin.select(3);
            assertThat(admin.exists("before", "after")).isEqualTo(2);
        }
    }

    @Test
    void newConnectionsLogInWithWhatTheSupplierGivesThen() {
        AtomicReference<String> tokens = new AtomicReference<>("first");
        String uri = SERVER.uri();
        try (Jedis admin = admin(SERVER);
                Driver driver = RedisDrivers.open(
                        uri,
                        null,
                        () -> new PasswordAuthentication("cloud", tokens.get().toCharArray()))) {
            admin.auth("p@ss/word");
            admin.aclSetUser("cloud", "on", ">first", "~*", "+@all");
            put(driver, "rotated", "v");

            admin.aclSetUser("cloud", "resetpass", ">second");
            admin.clientKill(ClientKillParams.clientKillParams().user("cloud"));
            assertThatThrownBy(() -> get(driver, "rotated")).hasMessageContaining("WRONGPASS");
            tokens.set("second");

            assertThat(get(driver, "rotated")).isEqualTo("v");
        }
    }

    @Test
    void supplierThatFailsOrHangsFailsTheCallWithinItsDeadline() {
        CompletableFuture<PasswordAuthentication> token = new CompletableFuture<>();
        try (Driver driver = RedisDrivers.open(SERVER.uri(), null, token::join)) {
            assertThatThrownBy(() -> driver.write(write("k", "v"), brief()))
                    .isInstanceOf(StoreUnavailableException.class);

            token.completeExceptionally(new IllegalStateException("no token today"));

            assertThatThrownBy(() -> put(driver, "k", "v"))
                    .isInstanceOf(StoreUnavailableException.class)
                    .hasMessageContaining("supplier of credentials")
                    .hasRootCauseMessage("no token today");
        }
    }

    @Test
    void supplierAndAPasswordInTheUriAreRefusedTogether() {
        assertThatThrownBy(() -> RedisDrivers.open(uri("hunter2@"), null, () -> null))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("takes no user or password");
    }

    @Test
    void databaseThatDoesNotExistGetsNoWrite() {
        try (Driver driver = open(uri("app:hunter2@") + "/99")) {
            assertThatThrownBy(() -> put(driver, "k", "v"))
                    .isInstanceOf(StoreUnavailableException.class)
                    .hasMessageContaining("DB index is out of range");
        }
    }

    @Test
    void clusterSchemeOnAStandaloneServerNamesTheRightOne() {
        try (Driver driver = open(uri("app:hunter2@").replace("redis:", "redis-cluster:"))) {
            assertThatThrownBy(() -> get(driver, "k")).hasMessageContaining("use the scheme redis://");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            redis://                                      | Host 1
            redis://HOST,HOST                             | takes one host
            redis://HOST/users                            | number of a database
            redis://HOST?eviction=yes                     | refuse or accept
            redis-cluster://HOST/2                        | only database 0
            redis-sentinel://HOST                         | must name the master
            redis-sentinel://HOST?master=m&sentinelUser=u | needs the option sentinelPassword
            """)
    void refusesAUriThatDoesNotFitItsScheme(String uri, String reason) {
        assertThatThrownBy(() -> open(uri.replace("HOST", "127.0.0.1:" + SERVER.port())))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(reason);
    }

    private static String uri(String credentials) {
        return SERVER.uri().replace("//", "//" + credentials);
    }
}
