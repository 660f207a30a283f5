package dev.tsubu.drip.remote;

import static dev.tsubu.drip.support.Entries.bytes;
import static dev.tsubu.drip.support.Entries.texts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.drip.Drip;
import dev.tsubu.drip.DripOutcomeUnknownException;
import dev.tsubu.drip.Entry;
import dev.tsubu.drip.support.Background;
import dev.tsubu.testkit.FaultProxy.Fault;
import dev.tsubu.testkit.RedisCluster;
import dev.tsubu.testkit.TestServer;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;

class RedisClusterTest {
    /** In slot 15495, on the last of two or three masters. */
    private static final String STREAM = "?timeout=60s&stream=a";

    private static final int SLOT = 15_495;

    @Test
    void aWriteWhoseReplyIsLostIsUnknownAndStoredOnce() {
        try (RedisCluster cluster = RedisCluster.startBehindProxies(2);
                Drip drip = Drip.open("drip+" + cluster.uri() + STREAM)) {
            drip.write(bytes("first"));
            cluster.proxies().get(1).failNextReply(Fault.DISCONNECT);

            assertThatThrownBy(() -> drip.write(bytes("lost"))).isInstanceOf(DripOutcomeUnknownException.class);

            assertThat(texts(drip.head(9))).containsExactly("first", "lost");
        }
    }

    @Test
    void callsAndBlockedReadsFollowASlotAsItMoves() throws Exception {
        try (RedisCluster cluster = RedisCluster.start(2, 0);
                Jedis to = admin(cluster, 0);
                Jedis from = admin(cluster, 1);
                Drip drip = Drip.open("drip+" + cluster.uri() + STREAM);
                Drip standalone = Drip.open("drip+" + cluster.nodes().get(0).uri() + STREAM)) {
            assertThatThrownBy(standalone::lastKey).hasMessageContaining("drip+redis-cluster");
            drip.write(bytes("before"));
            Background<List<Entry>> reader = Background.blocked(() -> drip.readTag(0, "t", 9));
            to.clusterSetSlotImporting(SLOT, from.clusterMyId());
            from.clusterSetSlotMigrating(SLOT, to.clusterMyId());

            migrate(from, cluster.nodes().get(0), "log");
            Background<Long> halfway = Background.blocked(() -> drip.write(bytes("halfway")));
            migrate(from, cluster.nodes().get(0), "meta", "index", "live");
            halfway.result();
            to.clusterSetSlotNode(SLOT, to.clusterMyId());
            from.clusterSetSlotNode(SLOT, to.clusterMyId());
            drip.write(bytes("after"), "t");

            assertThat(texts(reader.result())).containsExactly("after");
            assertThat(texts(drip.head(9))).containsExactly("before", "halfway", "after");
        }
    }

    @Test
    @Tag("slow")
    void aClientCarriesOnWhenTheOnlyNodeInItsUriFailsOver() throws Exception {
        try (RedisCluster cluster = RedisCluster.start(3, 1);
                Jedis replica = admin(cluster, 5);
                Drip drip = Drip.open("drip+redis-cluster://127.0.0.1:"
                        + cluster.nodes().get(2).port() + STREAM)) {
            drip.write(bytes("before"));
            Background.until(() -> replica.clusterCountKeysInSlot(SLOT) == 4);
            Background<List<Entry>> reader = Background.blocked(() -> drip.readTag(0, "t", 9));

            cluster.nodes().get(2).kill();
            drip.write(bytes("after"), "t");

            assertThat(texts(reader.result())).containsExactly("after");
            assertThat(texts(drip.head(9))).containsExactly("before", "after");
        }
    }

    private static Jedis admin(RedisCluster cluster, int node) {
        return new Jedis("127.0.0.1", cluster.nodes().get(node).port(), 60_000);
    }

    private static void migrate(Jedis from, TestServer to, String... parts) {
        for (String part : parts) {
            from.migrate("127.0.0.1", to.port(), "drip:{a}:" + part, 0, 60_000);
        }
    }
}
