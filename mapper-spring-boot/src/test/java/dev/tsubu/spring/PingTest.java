package dev.tsubu.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.Mapper;
import dev.tsubu.MapperException;
import dev.tsubu.StoreUnavailableException;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.drip.Drip;
import dev.tsubu.driver.drip.DripTables;
import dev.tsubu.spring.shop.Account;
import dev.tsubu.spring.shop.AccountTable;
import dev.tsubu.testkit.RedisCluster;
import dev.tsubu.testkit.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import redis.clients.jedis.Jedis;

/** The health indicator is {@link Mapper#ping}, which must fail on a store that answers and would still fail a call. */
class PingTest {
    @Model(realName = "page")
    @SuppressWarnings("ArrayRecordComponent")
    record Page(@Key int number, byte[] content) {}

    private static final String PATIENT = "timeout=30s";

    @AutoClose
    private static final TestServer REDIS = TestServer.redis();

    @AutoClose
    private final Jedis admin = adminOf(REDIS);

    @ParameterizedTest
    @CsvSource({"'', maxmemory", "'', min-replicas-to-write", "drip+, maxmemory", "drip+, min-replicas-to-write"})
    void failsWhileRedisRefusesWrites(String scheme, String limit) {
        try (Mapper mapper =
                Mapper.open(scheme + REDIS.uri() + "?" + PATIENT + (scheme.isEmpty() ? "" : "&stream=s"))) {
            mapper.ping();

            admin.configSet(limit, "1");
            try {
                assertDown(mapper, limit.equals("maxmemory") ? "OOM" : "NOREPLICAS");
            } finally {
                admin.configSet(limit, "0");
            }

            mapper.ping();
        }
    }

    @Test
    void failsOnAReplica() {
        try (TestServer replica = TestServer.redis("--replicaof", "127.0.0.1", String.valueOf(REDIS.port()));
                Mapper mapper = Mapper.open(replica.uri() + "?" + PATIENT)) {
            assertDown(mapper, "READONLY");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"-get", "-mget", "-exists", "-set", "-mset", "-del", "-@scripting", "-zadd", "-zrem"})
    void failsWhileACommandIsDeniedAndLeavesNoLastingKey(String denial) {
        admin.aclSetUser("shop", "reset", "on", ">secret", "~shop/*", "+@all");
        try (Mapper mapper = Mapper.open(REDIS.uri().replace("//", "//shop:secret@") + "?namespace=shop/&" + PATIENT)) {
            AccountTable.open(mapper);
            mapper.ping();
            assertThat(admin.keys("shop/tsubu*")).isEmpty();

            admin.aclSetUser("shop", denial);

            assertDown(mapper, "a write would fail");
            assertThat(admin.keys("shop/tsubu*")).noneMatch(key -> admin.pttl(key) == -1);
        }
    }

    @Test
    void indexesMatterOnlyOnceATableHasThem() {
        try (TestServer evicting = TestServer.redis("--maxmemory", "100mb", "--maxmemory-policy", "allkeys-lru");
                Jedis itsAdmin = adminOf(evicting);
                Mapper mapper = Mapper.open(evicting.uri() + "?" + PATIENT)) {
            itsAdmin.aclSetUser("default", "-@sortedset");
            mapper.ping();

            itsAdmin.aclSetUser("default", "+@sortedset");
            AccountTable accounts = AccountTable.open(mapper);

            assertDown(mapper, "allkeys-lru");
            assertThatThrownBy(() -> accounts.put(new Account(1, "a"))).hasMessageContaining("allkeys-lru");
        }
    }

    @Test
    void failsWhileAnyMasterOfAClusterIsFull() {
        try (RedisCluster cluster = RedisCluster.start(3, 0);
                Mapper mapper = Mapper.open(cluster.uri() + "?" + PATIENT);
                Mapper inOneSlot = Mapper.open(cluster.uri() + "?namespace={shop}/&" + PATIENT)) {
            inOneSlot.ping();
            for (TestServer master : cluster.nodes()) {
                try (Jedis itsAdmin = adminOf(master)) {
                    mapper.ping();
                    itsAdmin.configSet("maxmemory", "1");
                    assertDown(mapper, ":" + master.port());
                    itsAdmin.configSet("maxmemory", "0");
                }
            }
        }
    }

    @Test
    void failsWhileAnyMemcachedIsDeadOrFull() {
        try (TestServer sound = TestServer.memcached();
                TestServer small = TestServer.memcached("-m", "2", "-M");
                Mapper ofSmall = Mapper.open(small.uri() + "?" + PATIENT);
                Mapper mapper = Mapper.open(sound.uri() + ",127.0.0.1:" + small.port() + "?" + PATIENT)) {
            // memcached keeps memory apart for each size of item, so these are as small as the ping's.
            PingTest_PageTable pages = PingTest_PageTable.open(ofSmall);
            assertThatThrownBy(() -> {
                        for (int from = 0; from < 100_000; from += 1_000) {
                            pages.putAll(IntStream.range(from, from + 1_000)
                                    .mapToObj(number -> new Page(number, new byte[0]))
                                    .toList());
                        }
                    })
                    .isInstanceOf(MapperException.class);
            assertDown(mapper, "out of memory");

            small.kill();
            assertDown(mapper, ":" + small.port());
        }
    }

    @Test
    void failsWhileADripCannotWriteAndAddsNothingToASoundOne(@TempDir Path temp) throws IOException {
        Path directory = temp.resolve("drip");
        try (Drip drip = Drip.open("drip:" + directory + "?sync=os");
                Mapper mapper = Mapper.builder(DripTables.driver(drip, Clock.systemUTC()))
                        .build()) {
            PingTest_PageTable pages = PingTest_PageTable.open(mapper);
            mapper.ping();
            assertThat(drip.lastKey()).isZero();

            Files.move(directory, temp.resolve("away"));
            assertThatThrownBy(() -> pages.put(new Page(1, new byte[1]))).isInstanceOf(StoreUnavailableException.class);
            assertDown(mapper, "Cannot write");
            assertDown(mapper, "Cannot write");

            Files.move(temp.resolve("away"), directory);
            mapper.ping();
            long afterRecovery = drip.lastKey();
            mapper.ping();
            assertThat(drip.lastKey()).isEqualTo(afterRecovery);
        }
    }

    private static void assertDown(Mapper mapper, String cause) {
        assertThatThrownBy(mapper::ping)
                .isInstanceOf(StoreUnavailableException.class)
                .hasMessageContaining(cause);
    }

    private static Jedis adminOf(TestServer server) {
        return new Jedis("127.0.0.1", server.port(), 60_000);
    }
}
