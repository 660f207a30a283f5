package dev.tsubu.cache;

import static dev.tsubu.cache.Fixtures.admin;
import static dev.tsubu.cache.Fixtures.await;
import static dev.tsubu.cache.Fixtures.sleep;

import dev.tsubu.testkit.FaultProxy;
import dev.tsubu.testkit.FaultProxy.Fault;
import dev.tsubu.testkit.RedisCluster;
import dev.tsubu.testkit.RedisSentinels;
import dev.tsubu.testkit.SlotMove;
import dev.tsubu.testkit.TestServer;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import redis.clients.jedis.Jedis;

/** No read is older than the cache promises, whatever happens to the store. {@link StalenessRace} checks each read. */
class StalenessTest {
    private static final int WRITES = 400;

    @Test
    void throughCutAndSilentConnectionsAFrozenServerAndAFlush() {
        onOneRedis(1, WRITES);
    }

    @Test
    void throughResharding() {
        onACluster(1, 2);
    }

    @Test
    void throughASentinelFailoverThatLeavesTheOldMasterAnswering() {
        onSentinels(1, false);
    }

    @Tag("slow")
    @ParameterizedTest
    @ValueSource(longs = {2, 3})
    void throughLongRunsOfEachFault(long seed) {
        onOneRedis(seed, 10 * WRITES);
        onACluster(seed, 6);
        onSentinels(seed, seed % 2 == 0);
    }

    private static void onOneRedis(long seed, int writes) {
        try (TestServer server = TestServer.redis();
                Jedis admin = admin(server);
                FaultProxy proxy = FaultProxy.to(server);
                StalenessRace race = new StalenessRace(seed, proxy.uri(), server.uri())) {
            race.fillCache();
            race.write(writes);
            race.settle();

            for (int cuts = 0; cuts < 4; cuts++) {
                race.fillCache();
                proxy.disconnectAll();
                race.write(writes / 8);
            }

            race.fillCache();
            race.removeAll(admin::flushAll);
            race.settle();

            race.fillCache();
            server.freeze();
            CompletableFuture<Void> thawed = CompletableFuture.runAsync(() -> {
                sleep(Duration.ofMillis(1_300));
                server.thaw();
            });
            race.write(writes / 4);
            thawed.join();

            // While every read is a hit, the next reply is a heartbeat's.
            race.fillCache();
            proxy.failNextReply(Fault.DROP);
            await(() -> proxy.faults() == 1);
            race.overwriteAll();
            race.settle();
        }
    }

    private static void onACluster(long seed, int moves) {
        try (RedisCluster cluster = RedisCluster.start(2, 0);
                StalenessRace race = new StalenessRace(seed, cluster.uri(), cluster.uri())) {
            for (int i = 0; i < moves; i++) {
                race.fillCache();
                try (SlotMove move = new SlotMove(cluster, "price:" + StalenessRace.KEYS.get(i))) {
                    race.write(WRITES / 4);
                    move.moveKeys(1);
                    race.write(WRITES / 4);
                    race.overwriteAll();
                    race.settle();
                }
                race.overwriteAll();
                race.settle();
            }
            race.fillCache();
        }
    }

    private static void onSentinels(long seed, boolean masterDies) {
        try (RedisSentinels group = RedisSentinels.start();
                StalenessRace race =
                        new StalenessRace(seed, group.uri(), group.master().uri())) {
            race.write(WRITES);
            race.fillCache();
            try (Jedis master = admin(group.master());
                    Jedis sentinel = admin(group.sentinels().get(0))) {
                // A write that the replica lacks would be lost by the failover, and not by the cache.
                master.set("last", "write");
                await(() -> master.waitReplicas(1, 1_000) == 1);
                if (masterDies) {
                    group.master().kill();
                } else {
                    // Without these commands, the old master never learns that it is one no longer.
                    master.aclSetUser("default", "-slaveof", "-replicaof");
                    sentinel.sentinelFailover("tsubu");
                }
            }
            group.sentinels().forEach(sentinel -> awaitMaster(sentinel, group.replica()));

            race.writeForeignRowsTo(group.replica().uri());
            race.overwriteAll();
            race.settle();
            race.awaitOwnMapper();
            race.write(WRITES);
            race.fillCache();
        }
    }

    private static void awaitMaster(TestServer sentinel, TestServer master) {
        try (Jedis asked = admin(sentinel)) {
            await(() -> asked.sentinelGetMasterAddrByName("tsubu").contains(Integer.toString(master.port())));
        }
    }
}
