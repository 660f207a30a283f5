package dev.tsubu.redis.internal;

import static dev.tsubu.redis.internal.Calls.admin;
import static dev.tsubu.redis.internal.Calls.await;
import static dev.tsubu.redis.internal.Calls.drain;
import static dev.tsubu.redis.internal.Calls.fill;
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

import dev.tsubu.OutcomeUnknownException;
import dev.tsubu.StoreUnavailableException;
import dev.tsubu.spi.Deadline;
import dev.tsubu.spi.Driver;
import dev.tsubu.spi.OrderedSetSupport;
import dev.tsubu.spi.Write;
import dev.tsubu.spi.WriteResult;
import dev.tsubu.testkit.FaultProxy.Fault;
import dev.tsubu.testkit.RedisCluster;
import dev.tsubu.testkit.SlotMove;
import dev.tsubu.testkit.TestServer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;

class ClusterTest {
    @AutoClose
    private static final RedisCluster CLUSTER = RedisCluster.startBehindProxies(3);

    @AutoClose
    private static final RedisCluster RESHARDED = RedisCluster.start(3, 0);

    @Test
    void reshardingUnderLoadFailsNoCallAndLosesNoUpdate() {
        try (Driver driver = open(RESHARDED.uri())) {
            // Half of the keys share the counters' slots, so that each move has keys on both sides for a while.
            List<String> keys = new ArrayList<>(fill(driver, "spread", 40));
            int[] counts = new int[4];
            for (int id = 0; id < counts.length; id++) {
                keys.addAll(fill(driver, "{n" + id + "}", 10));
                put(driver, "n" + id, "0");
            }

            try (Load load = new Load(counts.length, id -> {
                assertThat(increment(driver, "n" + id)).isTrue();
                assertThat(getAll(driver, keys)).isEqualTo(keys);
                List<Write> writes = List.of(
                        write("{n" + id + "}new" + ++counts[id], "v").ifAbsent(),
                        write("new" + id + ":" + counts[id], "v").ifAbsent());
                assertThat(driver.writeAll(writes, patient())).allMatch(WriteResult::applied);
            })) {
                for (int move = 0; move < 2 * counts.length; move++) {
                    try (SlotMove migration = new SlotMove(RESHARDED, "n" + move % counts.length)) {
                        load.awaitSteps(2);
                        migration.moveKeys(6);
                        load.awaitSteps(2);
                    }
                }
                load.awaitSteps(2);
            }

            for (int id = 0; id < counts.length; id++) {
                assertThat(get(driver, "n" + id)).isEqualTo(Integer.toString(counts[id]));
            }
            assertThat(total(RESHARDED, "errorstat_ASK:count=")).isPositive();
        }
    }

    @Test
    void scriptFollowsAskToANodeThatLacksIt() {
        try (Driver driver = open(RESHARDED.uri())) {
            put(driver, "asked", "0");
            try (SlotMove migration = new SlotMove(RESHARDED, "asked")) {
                migration.moveKeys(1_000);
                try (Jedis target = admin(migration.target())) {
                    target.scriptFlush();
                }

                assertThat(increment(driver, "asked")).isTrue();
            }
            assertThat(get(driver, "asked")).isEqualTo("1");
        }
    }

    @Test
    void scanThrowsIfSlotsMoveOrHaveMovedSinceItBegan() {
        try (Driver driver = open(RESHARDED.uri())) {
            List<String> keys = fill(driver, "scan", 100);
            var overtaken = scan(driver, "scan");
            overtaken.next(patient());

            try (SlotMove migration = new SlotMove(RESHARDED, "scan0")) {
                migration.moveKeys(1);
                assertThatThrownBy(() -> drain(scan(driver, "scan"))).isInstanceOf(StoreUnavailableException.class);
            }

            assertThatThrownBy(() -> drain(overtaken))
                    .isInstanceOf(StoreUnavailableException.class)
                    .hasMessageContaining("could miss keys");
            assertThat(drain(scan(driver, "scan"))).hasSameElementsAs(keys);
        }
    }

    @Test
    void manyKeysTakeAFewReadsOnEachNode() {
        try (Driver driver = open(CLUSTER.uri())) {
            List<String> keys = fill(driver, "many", 1_000);
            long before = total(CLUSTER, "total_reads_processed:");

            assertThat(getAll(driver, keys)).isEqualTo(keys);

            assertThat(total(CLUSTER, "total_reads_processed:") - before).isLessThan(100);
        }
    }

    @Test
    void writeWhoseReplyIsLostIsSentOnce() {
        try (Driver driver = open(CLUSTER.uri())) {
            // This key belongs to the last node, which is not the one that is asked for the layout.
            put(driver, "{a}connects", "v");
            long before = total(CLUSTER, "cmdstat_set:calls=");
            CLUSTER.proxies().get(2).failNextReply(Fault.DISCONNECT);

            assertThatThrownBy(() -> driver.write(write("{a}once", "v").ifAbsent(), patient()))
                    .isInstanceOf(OutcomeUnknownException.class);

            assertThat(total(CLUSTER, "cmdstat_set:calls=") - before).isEqualTo(1);
        }
    }

    @Test
    void silentNodeFailsOnlyItsOwnWrites() {
        try (Driver driver = open(CLUSTER.uri())) {
            List<Write> writes = List.of(write("{a}silent", "v"), write("{b}heard", "v"), write("{c}heard", "v"));
            driver.writeAll(writes, patient());
            CLUSTER.proxies().get(2).failNextReply(Fault.DROP);

            List<WriteResult> results = driver.writeAll(writes, Deadline.after(Duration.ofSeconds(2)));

            assertThat(results.get(0).failure()).isInstanceOf(OutcomeUnknownException.class);
            assertThat(results.subList(1, 3)).allMatch(WriteResult::applied);
        }
    }

    @Test
    @Tag("slow")
    void deadNodeFailsEveryCallThatNeedsItAndThenTheClusterIsDown() {
        try (RedisCluster cluster = RedisCluster.start(3, 0);
                Driver driver = open(cluster.uri());
                Jedis survivor = admin(cluster.nodes().get(0))) {
            List<String> keys = fill(driver, "k", 100);

            cluster.nodes().get(2).kill();

            assertThatThrownBy(() -> getAll(driver, keys)).isInstanceOf(StoreUnavailableException.class);
            assertThatThrownBy(() -> drain(scan(driver, "k"))).isInstanceOf(StoreUnavailableException.class);
            assertThatThrownBy(() -> driver.ping(patient())).isInstanceOf(StoreUnavailableException.class);
            assertThat(((OrderedSetSupport) driver).evictionRisk(patient()))
                    .as("the others answer")
                    .isEmpty();
            await(() -> survivor.clusterInfo().contains("cluster_state:fail"));
            assertThatThrownBy(() -> put(driver, "b", "v"))
                    .isInstanceOf(StoreUnavailableException.class)
                    .hasMessageContaining("CLUSTERDOWN");
        }
    }

    @Test
    void oneMasterThatEvictsIsAnEvictionRisk() {
        try (Driver driver = open(CLUSTER.uri());
                Jedis last = admin(CLUSTER.nodes().get(2))) {
            OrderedSetSupport sets = (OrderedSetSupport) driver;
            assertThat(sets.evictionRisk(patient())).isEmpty();

            last.configSet("maxmemory", "1gb");
            last.configSet("maxmemory-policy", "allkeys-lfu");

            assertThat(sets.evictionRisk(patient()).orElseThrow())
                    .contains(":" + CLUSTER.proxies().get(2).port());
        }
    }

    @Test
    void standaloneSchemeOnAClusterNamesTheRightOne() {
        try (Driver driver = open(CLUSTER.nodes().get(0).uri())) {
            assertThatThrownBy(() -> drain(scan(driver, "k"))).hasMessageContaining("use the scheme redis-cluster://");
        }
    }

    private static long total(RedisCluster cluster, String label) {
        long sum = 0;
        for (TestServer node : cluster.nodes()) {
            try (Jedis admin = admin(node)) {
                sum += statistic(admin, label);
            }
        }
        return sum;
    }
}
