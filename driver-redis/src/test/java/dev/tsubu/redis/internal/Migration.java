package dev.tsubu.redis.internal;

import static dev.tsubu.redis.internal.Calls.await;

import dev.tsubu.testkit.RedisCluster;
import java.util.List;
import java.util.stream.IntStream;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.util.JedisClusterCRC16;

/** Moves the slot of a key to the next node, in the steps that redis-cli takes. Closing completes the move. */
final class Migration implements AutoCloseable {
    final Jedis target;
    private final List<Jedis> nodes;
    private final int slot;
    private final Jedis source;
    private final int targetPort;

    Migration(RedisCluster cluster, String key) {
        nodes = cluster.nodes().stream().map(Calls::admin).toList();
        slot = JedisClusterCRC16.getSlot(key);
        int from = IntStream.range(0, nodes.size())
                .filter(i -> nodes.get(i).clusterCountKeysInSlot(slot) > 0)
                .findFirst()
                .orElseThrow();
        int to = (from + 1) % nodes.size();
        source = nodes.get(from);
        target = nodes.get(to);
        targetPort = cluster.nodes().get(to).port();
        target.clusterSetSlotImporting(slot, source.clusterMyId());
        source.clusterSetSlotMigrating(slot, target.clusterMyId());
    }

    int moveKeys(int limit) {
        List<String> keys = source.clusterGetKeysInSlot(slot, limit);
        keys.forEach(key -> source.migrate("127.0.0.1", targetPort, key, 0, 60_000));
        return keys.size();
    }

    @Override
    public void close() {
        await(() -> moveKeys(1_000) == 0);
        String owner = target.clusterMyId();
        target.clusterSetSlotNode(slot, owner);
        nodes.forEach(node -> node.clusterSetSlotNode(slot, owner));
        // The next move needs every node to know the newest epoch.
        await(() -> nodes.stream()
                        .map(node -> node.clusterInfo().replaceAll("(?s).*current_epoch:(\\d+).*", "$1"))
                        .distinct()
                        .count()
                == 1);
        nodes.forEach(Jedis::close);
    }
}
