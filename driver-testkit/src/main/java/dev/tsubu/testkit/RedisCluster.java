package dev.tsubu.testkit;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A real Redis Cluster on loopback ports. It takes a node for dead after 2 seconds of silence. */
public final class RedisCluster implements AutoCloseable {
    private static final int SLOTS = 16_384;
    private static final int SLOTS_AT_ONCE = 8_192;
    private static final String CONFIG = """
            save ""
            repl-diskless-sync-delay 0
            cluster-enabled yes
            cluster-node-timeout 2000
            cluster-replica-validity-factor 0
            cluster-allow-replica-migration no
            """;

    private final List<TestServer> nodes = new ArrayList<>();
    private final List<FaultProxy> proxies = new ArrayList<>();

    private RedisCluster() {}

    /** Starts a cluster whose masters share the slots evenly, and returns once every node is ready. */
    public static RedisCluster start(int masters, int replicasEach) {
        return start(masters, replicasEach, false);
    }

    /** Starts a cluster without replicas, in which each node announces a {@link FaultProxy} as its address. */
    public static RedisCluster startBehindProxies(int masters) {
        return start(masters, 0, true);
    }

    private static RedisCluster start(int masters, int replicasEach, boolean behindProxies) {
        if (masters < 1 || replicasEach < 0) {
            throw new IllegalArgumentException("A cluster needs at least one master, and zero or more replicas");
        }
        RedisCluster cluster = new RedisCluster();
        try {
            for (int i = 0; i < masters * (1 + replicasEach); i++) {
                cluster.addNode(behindProxies);
            }
            cluster.form(masters);
        } catch (RuntimeException | AssertionError e) {
            cluster.close();
            throw e;
        }
        return cluster;
    }

    /** Returns the URI with no options. It lists every node, or its proxy. */
    public String uri() {
        Stream<Integer> ports = proxies.isEmpty()
                ? nodes.stream().map(TestServer::port)
                : proxies.stream().map(FaultProxy::port);
        return ports.map(Loopback::hostAndPort).collect(joining(",", "redis-cluster://", ""));
    }

    /** Returns the first masters in slot order, then the replicas: node {@code i} follows node {@code i % masters}. */
    public List<TestServer> nodes() {
        return List.copyOf(nodes);
    }

    /** Returns the proxy of each node, in the same order; none unless {@link #startBehindProxies} made the cluster. */
    public List<FaultProxy> proxies() {
        return List.copyOf(proxies);
    }

    /** Closes the proxies and the nodes. */
    @Override
    public void close() {
        proxies.forEach(FaultProxy::close);
        nodes.forEach(TestServer::close);
    }

    private void addNode(boolean behindProxy) {
        int port = Loopback.freePort();
        String config = CONFIG;
        if (behindProxy) {
            FaultProxy proxy = new FaultProxy("redis", port);
            proxies.add(proxy);
            config += "cluster-announce-port " + proxy.port() + "\ncluster-announce-bus-port "
                    + (port + Loopback.BUS_OFFSET) + "\n";
        }
        nodes.add(TestServer.redis(port, config + "cluster-announce-ip " + Loopback.HOST + "\n"));
    }

    private void form(int masters) {
        for (int i = 0; i < nodes.size(); i++) {
            RedisAdmin.send(nodes.get(i), "CLUSTER SET-CONFIG-EPOCH " + (i + 1));
        }
        for (int i = 0; i < masters; i++) {
            int first = SLOTS * i / masters;
            int last = SLOTS * (i + 1) / masters - 1;
            // Redis 6 has no ADDSLOTSRANGE, and an inline command holds 64 KiB.
            for (int from = first; from <= last; from += SLOTS_AT_ONCE) {
                RedisAdmin.send(
                        nodes.get(i),
                        IntStream.rangeClosed(from, Math.min(last, from + SLOTS_AT_ONCE - 1))
                                .mapToObj(Integer::toString)
                                .collect(joining(" ", "CLUSTER ADDSLOTS ", "")));
            }
        }
        // Introducing every pair is much quicker than waiting for gossip.
        for (int i = 0; i < nodes.size(); i++) {
            for (TestServer other : nodes.subList(0, i)) {
                RedisAdmin.send(nodes.get(i), "CLUSTER MEET " + Loopback.HOST + " " + other.port());
            }
        }
        for (int i = masters; i < nodes.size(); i++) {
            String master = id(nodes.get(i % masters));
            RedisAdmin.awaitReply(nodes.get(i), "CLUSTER NODES", master);
            RedisAdmin.send(nodes.get(i), "CLUSTER REPLICATE " + master);
        }
        List<TestServer> replicas = nodes.subList(masters, nodes.size());
        replicas.forEach(RedisAdmin::awaitReplication);
        for (TestServer node : nodes) {
            RedisAdmin.awaitReply(node, "CLUSTER INFO", "cluster_state:ok");
            // A master votes only for a replica that it knows as one.
            Await.until("every node knows the replicas", () -> knownReplicas(node) == replicas.size());
        }
    }

    private static long knownReplicas(TestServer node) {
        return RedisAdmin.send(node, "CLUSTER NODES")
                .lines()
                .filter(line -> line.contains("slave "))
                .count();
    }

    static String id(TestServer node) {
        return RedisAdmin.send(node, "CLUSTER MYID").lines().toList().get(1);
    }
}
