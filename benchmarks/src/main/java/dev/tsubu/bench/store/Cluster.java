package dev.tsubu.bench.store;

import dev.tsubu.bench.Bench;
import dev.tsubu.bench.Cores;
import dev.tsubu.bench.Suite;
import dev.tsubu.testkit.RedisCluster;
import java.util.Set;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.RedisClusterClient;

/** A table on a Redis Cluster of three masters beside raw Jedis. */
public final class Cluster implements Suite {
    @Override
    public void run(Bench bench) throws Exception {
        try (RedisCluster cluster = Cores.apart(RedisCluster.start(3, 0));
                Contest contest = new Contest(bench, cluster.uri())) {
            HostAndPort seed =
                    new HostAndPort("127.0.0.1", cluster.nodes().get(0).port());
            contest.enter(
                    "Jedis",
                    () -> new JedisClient(RedisClusterClient.builder()
                            .nodes(Set.of(seed))
                            .poolConfig(JedisClient.poolOf(Contest.THREADS))
                            .build()));
            contest.compareAll();
        }
    }
}
