package dev.tsubu.bench.store;

import dev.tsubu.Mapper;
import dev.tsubu.bench.Bench;
import dev.tsubu.bench.Suite;
import dev.tsubu.testkit.RedisCluster;
import java.util.Set;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.RedisClusterClient;

/** A table on a Redis Cluster of three masters beside raw Jedis. */
public final class Cluster implements Suite {
    @Override
    public void run(Bench bench) throws Exception {
        try (RedisCluster cluster = RedisCluster.start(3, 0);
                Mapper mapper = Mapper.open(cluster.uri());
                RedisClusterClient pools = RedisClusterClient.builder()
                        .nodes(Set.of(new HostAndPort(
                                "127.0.0.1", cluster.nodes().get(0).port())))
                        .poolConfig(JedisClient.poolFor(Redis.THREADS))
                        .build()) {
            Redis.compare(bench, new TableClient(mapper), new JedisClient(pools));
        }
    }
}
