package dev.tsubu.testkit;

import java.util.List;
import java.util.stream.IntStream;

/** Moves one slot of a {@link RedisCluster} to the next node, in the steps that redis-cli takes. Closing completes the move. */
public final class SlotMove implements AutoCloseable {
    private final List<TestServer> nodes;
    private final long slot;
    private final TestServer source;
    private final TestServer target;

    /** Starts to move the slot of a key, which must hold some key. The cluster has no replicas. */
    public SlotMove(RedisCluster cluster, String key) {
        nodes = cluster.nodes();
        slot = number(nodes.get(0), "CLUSTER KEYSLOT " + quoted(key));
        int from = IntStream.range(0, nodes.size())
                .filter(i -> number(nodes.get(i), "CLUSTER COUNTKEYSINSLOT " + slot) > 0)
                .findFirst()
                .orElseThrow();
        source = nodes.get(from);
        target = nodes.get((from + 1) % nodes.size());
        setSlot(target, "IMPORTING", source);
        setSlot(source, "MIGRATING", target);
    }

    /** Returns the node that gets the slot. */
    public TestServer target() {
        return target;
    }

    /** Moves up to {@code limit} keys, which must be printable text, and returns how many it found. */
    public int moveKeys(int limit) {
        // The reply is its size, and then a length and a line for each key.
        List<String> lines = RedisAdmin.send(source, "CLUSTER GETKEYSINSLOT " + slot + " " + limit)
                .lines()
                .toList();
        for (int i = 2; i < lines.size(); i += 2) {
            RedisAdmin.send(
                    source, "MIGRATE " + Loopback.HOST + " " + target.port() + " " + quoted(lines.get(i)) + " 0 60000");
        }
        return lines.size() / 2;
    }

    @Override
    public void close() {
        Await.until("the slot's keys have moved", () -> moveKeys(1_000) == 0);
        setSlot(target, "NODE", target);
        nodes.forEach(node -> setSlot(node, "NODE", target));
        Await.until(
                "every node knows the newest epoch, which the next move needs",
                () -> nodes.stream().map(SlotMove::epoch).distinct().count() == 1);
    }

    private void setSlot(TestServer at, String state, TestServer other) {
        RedisAdmin.send(at, "CLUSTER SETSLOT " + slot + " " + state + " " + RedisCluster.id(other));
    }

    private static String epoch(TestServer node) {
        return RedisAdmin.send(node, "CLUSTER INFO").replaceAll("(?s).*current_epoch:(\\d+).*", "$1");
    }

    private static long number(TestServer node, String command) {
        return Long.parseLong(RedisAdmin.send(node, command).strip().substring(1));
    }

    private static String quoted(String key) {
        return '"' + key.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }
}
