package dev.tsubu.redis.internal;

import static dev.tsubu.redis.internal.Calls.admin;
import static dev.tsubu.redis.internal.Calls.bytes;
import static dev.tsubu.redis.internal.Calls.drain;
import static dev.tsubu.redis.internal.Calls.get;
import static dev.tsubu.redis.internal.Calls.getAll;
import static dev.tsubu.redis.internal.Calls.increment;
import static dev.tsubu.redis.internal.Calls.open;
import static dev.tsubu.redis.internal.Calls.patient;
import static dev.tsubu.redis.internal.Calls.put;
import static dev.tsubu.redis.internal.Calls.scan;
import static dev.tsubu.redis.internal.Calls.statistic;
import static dev.tsubu.redis.internal.Calls.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.CorruptRowException;
import dev.tsubu.OutcomeUnknownException;
import dev.tsubu.StoreUnavailableException;
import dev.tsubu.spi.Driver;
import dev.tsubu.spi.Item;
import dev.tsubu.spi.OrderedSetSupport;
import dev.tsubu.spi.Write;
import dev.tsubu.testkit.TestServer;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import redis.clients.jedis.Jedis;

/** A server that answers, but not with what was hoped for. */
class RefusalTest {
    @AutoClose
    private final TestServer server = TestServer.redis();

    @AutoClose
    private final Jedis admin = admin(server);

    @AutoClose
    private final Driver driver = open(server.uri());

    @Test
    void conditionalWriteComparesBytesAndNeedsNoRead() {
        put(driver, "k", "old");

        assertThat(driver.comparesValues()).isTrue();
        assertThat(driver.write(write("k", "new").ifUnchanged(new Item(bytes("other"), 0, 0)), patient()))
                .isFalse();
        assertThat(driver.write(write("k", "new").ifUnchanged(new Item(bytes("old"), 0, 0)), patient()))
                .isTrue();
    }

    @Test
    void updateWorksAfterTheScriptsAreFlushed() {
        put(driver, "n", "0");
        assertThat(increment(driver, "n")).isTrue();

        admin.scriptFlush();

        assertThat(increment(driver, "n")).isTrue();
        assertThat(admin.get("n")).isEqualTo("2");
    }

    @Test
    void keyOfAnotherTypeNeverLooksAbsentAndIsLeftUntouched() {
        put(driver, "k:row", "v");
        Item read = driver.get(bytes("k:row"), patient());
        admin.hset("k:hash", "field", "v");

        assertThatThrownBy(() -> get(driver, "k:hash"))
                .isInstanceOf(CorruptRowException.class)
                .hasMessageContaining("another Redis type")
                .hasMessageNotContaining("k:hash");
        assertThatThrownBy(() -> getAll(driver, List.of("k:row", "k:absent", "k:hash")))
                .isInstanceOf(CorruptRowException.class);
        assertThatThrownBy(() -> drain(scan(driver, "k:"))).isInstanceOf(CorruptRowException.class);
        assertThatThrownBy(() -> driver.write(write("k:hash", "w").ifUnchanged(read), patient()))
                .isInstanceOf(CorruptRowException.class);
        assertThat(driver.write(write("k:hash", "w").ifAbsent(), patient())).isFalse();
        assertThat(admin.hget("k:hash", "field")).isEqualTo("v");
    }

    @Test
    void serverOutOfMemoryRefusesPutsButReadsAndDeletes() {
        put(driver, "n", "0");
        admin.configSet("maxmemory", "1");

        assertWritesRefused("OOM");
        assertThat(get(driver, "n")).isEqualTo("0");
        assertThat(driver.write(Write.delete(bytes("n")), patient())).isTrue();
    }

    @Test
    void replicaRefusesWrites() {
        put(driver, "n", "0");
        try (TestServer master = TestServer.redis()) {
            master.freeze();
            admin.replicaof("127.0.0.1", master.port());

            assertWritesRefused("READONLY");
            assertThat(get(driver, "n")).isEqualTo("0");
        }
    }

    @Test
    void masterThatLacksReplicasRefusesWrites() {
        put(driver, "n", "0");
        admin.configSet("min-replicas-to-write", "1");

        if (isRedis6()) {
            // It lets scripts write all the same.
            assertThatThrownBy(() -> put(driver, "n", "1"))
                    .isInstanceOf(StoreUnavailableException.class)
                    .hasMessageContaining("NOREPLICAS");
        } else {
            assertWritesRefused("NOREPLICAS");
        }
    }

    @Test
    void loadingServerIsUnavailable() {
        boolean redis6 = isRedis6();
        // A loading server answers only between keys, and Redis 6 only after every 2 MiB.
        if (!redis6) {
            admin.configSet("loading-process-events-interval-bytes", "1024");
        }
        for (int i = 0; i < (redis6 ? 50 : 1_000); i++) {
            admin.setrange("k" + i, redis6 ? 2 << 20 : 1_024, "v");
        }
        admin.configSet("rdbcompression", "no");
        admin.configSet("key-load-delay", "200000");
        admin.save();
        admin.configRewrite();
        server.kill();
        server.start();

        assertThatThrownBy(() -> get(driver, "k0"))
                .isInstanceOf(StoreUnavailableException.class)
                .hasMessageContaining("LOADING");
    }

    @Test
    void failedChangeOfSetsIsInDoubtIfPartOfItWasApplied() {
        admin.aclSetUser("default", "resetkeys", "~allowed");
        var allowed = new OrderedSetSupport.Member(bytes("allowed"), bytes("m"));
        var forbidden = new OrderedSetSupport.Member(bytes("forbidden"), bytes("m"));
        OrderedSetSupport sets = (OrderedSetSupport) driver;

        assertThatThrownBy(() -> sets.addAll(List.of(forbidden), patient()))
                .isInstanceOf(StoreUnavailableException.class);
        assertThatThrownBy(() -> sets.addAll(List.of(forbidden, allowed), patient()))
                .isInstanceOf(OutcomeUnknownException.class);
    }

    @Test
    void errorThatQuotesTheCommandIsCutShort() {
        try (TestServer odd = TestServer.redis("--rename-command", "SET", "PUT");
                Driver refused = open(odd.uri())) {
            assertThatThrownBy(() -> put(refused, "secret-key", "secret-value"))
                    .isInstanceOf(StoreUnavailableException.class)
                    .hasMessageContaining("refused SET: ERR unknown command")
                    .hasMessageNotContaining("secret")
                    .hasNoCause();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "allkeys-lru,    100mb, '',               +info, true",
        "allkeys-random, 100mb, ?eviction=refuse, +info, true",
        "allkeys-lru,    0,     '',               +info, false",
        "volatile-lru,   100mb, '',               +info, false",
        "allkeys-lru,    100mb, ?eviction=accept, +info, false",
        "allkeys-lru,    100mb, '',               -info, false"
    })
    void onlyAnAllKeysPolicyWithALimitIsAnEvictionRisk(
            String policy, String maxmemory, String options, String permission, boolean risky) {
        admin.configSet("maxmemory-policy", policy);
        admin.configSet("maxmemory", maxmemory);
        admin.aclSetUser("default", permission);

        try (Driver asked = open(server.uri() + options)) {
            Optional<String> risk = ((OrderedSetSupport) asked).evictionRisk(patient());

            assertThat(risk.isPresent()).isEqualTo(risky);
            risk.ifPresent(reason -> assertThat(reason).contains(policy, "eviction=accept"));
        }
    }

    @Test
    void batchOfAScanIsBoundedInBytes() {
        IntStream.range(0, 20).forEach(i -> driver.write(Write.put(bytes("k" + i), new byte[1 << 20]), patient()));
        var scan = scan(driver, "k");

        assertThat(scan.next(patient()).size()).isEqualTo(4);
        assertThat(drain(scan)).hasSize(16);
    }

    private boolean isRedis6() {
        return statistic(admin, "redis_version:") == 6;
    }

    private void assertWritesRefused(String code) {
        assertThatThrownBy(() -> put(driver, "n", "1"))
                .isInstanceOf(StoreUnavailableException.class)
                .hasMessageContaining(code);
        assertThatThrownBy(() -> increment(driver, "n"))
                .isInstanceOf(StoreUnavailableException.class)
                .hasMessageContaining(code);
        assertThat(driver.writeAll(List.of(write("n", "1")), patient()).get(0).failure())
                .isInstanceOf(StoreUnavailableException.class);
    }
}
