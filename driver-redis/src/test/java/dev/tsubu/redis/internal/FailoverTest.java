package dev.tsubu.redis.internal;

import static dev.tsubu.redis.internal.Calls.admin;
import static dev.tsubu.redis.internal.Calls.await;
import static dev.tsubu.redis.internal.Calls.brief;
import static dev.tsubu.redis.internal.Calls.bytes;
import static dev.tsubu.redis.internal.Calls.drain;
import static dev.tsubu.redis.internal.Calls.fill;
import static dev.tsubu.redis.internal.Calls.getAll;
import static dev.tsubu.redis.internal.Calls.open;
import static dev.tsubu.redis.internal.Calls.put;
import static dev.tsubu.redis.internal.Calls.scan;
import static dev.tsubu.redis.internal.Calls.text;
import static dev.tsubu.redis.internal.Calls.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.OutcomeUnknownException;
import dev.tsubu.StoreUnavailableException;
import dev.tsubu.spi.Driver;
import dev.tsubu.testkit.RedisCluster;
import dev.tsubu.testkit.RedisSentinels;
import dev.tsubu.testkit.TestServer;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.args.ClusterFailoverOption;

class FailoverTest {
    @Test
    void callsFollowAClusterToTheReplicaThatTakesOverFromADeadMaster() {
        try (RedisCluster cluster = RedisCluster.start(1, 1);
                Driver driver = open(cluster.uri());
                Jedis replica = admin(cluster.nodes().get(1))) {
            List<String> keys = fill(driver, "k", 100);
            awaitReplica(cluster.nodes().get(0), cluster.nodes().get(1));

            cluster.nodes().get(0).kill();
            assertThat(isWhole(driver)).isFalse();
            replica.clusterFailover(ClusterFailoverOption.TAKEOVER);

            await(() -> isWhole(driver));
            put(driver, "after", "v");
            assertThat(replica.get("after")).isEqualTo("v");
            assertThat(getAll(driver, keys)).isEqualTo(keys);
        }
    }

    @Tag("slow")
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void clusterCarriesOnAfterAMasterDiesOrFreezes(boolean frozen) {
        try (RedisCluster cluster = RedisCluster.start(3, 1);
                Driver driver = open(cluster.uri())) {
            TestServer master = cluster.nodes().get(0);
            List<String> keys = fill(driver, "k", 100);
            awaitReplica(master, cluster.nodes().get(3));

            underLoad(driver, frozen ? master::freeze : master::kill);

            assertThat(getAll(driver, keys)).isEqualTo(keys);
            assertThat(drain(scan(driver, "k"))).hasSameElementsAs(keys);
        }
    }

    @Test
    @Tag("slow")
    void sentinelCarriesOnAfterTheMasterDiesAndASentinelFreezes() {
        try (RedisSentinels group = RedisSentinels.start();
                Driver driver = open(group.uri())) {
            List<String> keys = fill(driver, "k", 100);
            awaitReplica(group.master(), group.replica());

            underLoad(driver, () -> {
                group.sentinels().get(0).freeze();
                group.master().kill();
            });

            assertThat(getAll(driver, keys)).isEqualTo(keys);
        }
    }

    @Test
    @Tag("slow")
    void writesLeaveADeposedMasterWhileItStillTakesThem() {
        try (RedisSentinels group = RedisSentinels.start();
                Driver driver = open(group.uri());
                Jedis sentinel = admin(group.sentinels().get(0));
                Jedis deposed = admin(group.master())) {
            put(driver, "k", "v");
            // Without this command, the old master never learns that it is one no longer.
            deposed.aclSetUser("default", "-slaveof", "-replicaof");

            sentinel.sentinelFailover("tsubu");
            String newPort = Integer.toString(group.replica().port());
            await(() -> sentinel.sentinelGetMasterAddrByName("tsubu").contains(newPort));

            try (Jedis promoted = admin(group.replica())) {
                await(() -> {
                    put(driver, "after", "v");
                    return promoted.exists("after");
                });
            }
            assertThat(deposed.info("replication")).contains("role:master");
        }
    }

    @Test
    @Tag("slow")
    void transactionIsWholeOrAbsentAfterTheMasterDies() {
        AtomicInteger failures = new AtomicInteger();
        try (RedisSentinels group = RedisSentinels.start();
                Bank bank = new Bank(group.uri())) {
            awaitReplica(group.master(), group.replica());

            try (Load load = new Load(
                    Bank.ACCOUNTS / 2,
                    id -> await(() -> {
                        try {
                            bank.transfer(2 * id);
                            bank.assertTotal();
                            return true;
                        } catch (StoreUnavailableException | OutcomeUnknownException e) {
                            failures.incrementAndGet();
                            return false;
                        }
                    }))) {
                load.awaitSteps(20);
                group.master().kill();
                load.awaitSteps(20);
            }

            assertThat(failures).hasPositiveValue();
            bank.assertTotal();
            bank.assertIndexed();
        }
    }

    private static void awaitReplica(TestServer master, TestServer replica) {
        try (Jedis ahead = admin(master);
                Jedis behind = admin(replica)) {
            await(() -> behind.dbSize() == ahead.dbSize());
        }
    }

    /** Injects a fault while threads write and read back, and returns once all of them succeed again. */
    private static void underLoad(Driver driver, Runnable fault) {
        AtomicInteger failures = new AtomicInteger();
        try (Load load = new Load(
                8,
                id -> await(() -> {
                    try {
                        driver.write(write("load" + id, "v" + id), brief());
                        // The write may not have reached the replica, but no other value may come.
                        assertThat(text(driver.get(bytes("load" + id), brief())))
                                .isIn("v" + id, null);
                        return true;
                    } catch (StoreUnavailableException | OutcomeUnknownException e) {
                        failures.incrementAndGet();
                        return false;
                    }
                }))) {
            load.awaitSteps(10);
            fault.run();
            load.awaitSteps(10);
            await(() -> isWhole(driver));
        }
        assertThat(failures).hasPositiveValue();
    }

    private static boolean isWhole(Driver driver) {
        try {
            driver.getAll(List.of(bytes("a"), bytes("b"), bytes("c")), brief());
            return true;
        } catch (StoreUnavailableException e) {
            return false;
        }
    }
}
