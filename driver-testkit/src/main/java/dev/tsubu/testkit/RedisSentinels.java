package dev.tsubu.testkit;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;

/** A real Redis master, its replica and three sentinels, which take the master for dead after a second of silence. */
public final class RedisSentinels implements AutoCloseable {
    private static final String NAME = "tsubu";
    private static final int SENTINELS = 3;

    // The master, the replica, then the sentinels.
    private final List<TestServer> servers = new ArrayList<>();

    private RedisSentinels() {}

    /** Starts the five servers, and returns once the sentinels are able to fail over. */
    public static RedisSentinels start() {
        RedisSentinels group = new RedisSentinels();
        try {
            group.form();
        } catch (RuntimeException | AssertionError e) {
            group.close();
            throw e;
        }
        return group;
    }

    /** Returns {@code redis-sentinel://h:p,h:p,h:p/0?master=tsubu}. Add further options with {@code &}. */
    public String uri() {
        return sentinels().stream()
                .map(sentinel -> Loopback.hostAndPort(sentinel.port()))
                .collect(joining(",", "redis-sentinel://", "/0?master=" + NAME));
    }

    /** Returns the server that started as the master, whatever it is now. */
    public TestServer master() {
        return servers.get(0);
    }

    /** Returns the server that started as the replica, whatever it is now. */
    public TestServer replica() {
        return servers.get(1);
    }

    /** Returns the sentinels, in the order of the URI. */
    public List<TestServer> sentinels() {
        return List.copyOf(servers.subList(2, servers.size()));
    }

    /** Closes the five servers. */
    @Override
    public void close() {
        servers.forEach(TestServer::close);
    }

    private void form() {
        servers.add(TestServer.redis());
        String port = Integer.toString(master().port());
        servers.add(TestServer.redis("--replicaof", Loopback.HOST, port));
        // A sentinel that misses the replica at its first look takes 10 seconds to look again.
        RedisAdmin.awaitReplication(replica());
        String config = String.join(
                "\n",
                "sentinel monitor " + NAME + " " + Loopback.HOST + " " + port + " 2",
                "sentinel down-after-milliseconds " + NAME + " 1000",
                "sentinel failover-timeout " + NAME + " 3000\n");
        for (int i = 0; i < SENTINELS; i++) {
            servers.add(TestServer.redis(Loopback.freePort(), config, "--sentinel"));
        }
        for (TestServer sentinel : sentinels()) {
            RedisAdmin.awaitReply(sentinel, "INFO sentinel", "slaves=1,sentinels=" + SENTINELS);
        }
    }
}
